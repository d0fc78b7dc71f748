// The panel that tunes a character and lists the stations.
#include "demo/overlay/overlay.h"

#include <imgui.h>

#include <algorithm>
#include <cmath>
#include <string>

namespace {

constexpr double DRAG_SHARE = 0.01;    // of a value, for each pixel that it is dragged
constexpr double SLOWEST_DRAG = 0.002; // so that a value can leave 0
constexpr double FIRST_LIMIT = 20;     // where a limit starts when it is switched on
constexpr ImGuiSliderFlags DRAG_ONLY = ImGuiSliderFlags_NoInput | ImGuiSliderFlags_AlwaysClamp;

void drag(const char *name, const char *unit, double *value, double low, double high, double scale) {
    const std::string format = std::string("%.3f ") + unit;
    const auto speed = float(std::max(std::fabs(*value) * DRAG_SHARE, SLOWEST_DRAG * scale));
    ImGui::DragScalar(name, ImGuiDataType_Double, value, speed, &low, &high, format.c_str(), DRAG_ONLY);
}

// A setting that may be unlimited, or follow another, has a box that switches between that and a number.
void edit_number(const amble_setting_info &info, double *value, double scale) {
    const bool may_follow = info.low == AMBLE_SAME_AS_GROUND;
    const double low = may_follow ? 0 : info.low * scale;
    const double high = std::min(info.high, AMBLE_MAX_MAGNITUDE) * scale;
    if (!may_follow && info.high < AMBLE_UNLIMITED) {
        drag(info.name, info.unit, value, low, high, scale);
        return;
    }
    const float width = ImGui::CalcItemWidth() - ImGui::GetFrameHeight() - ImGui::GetStyle().ItemSpacing.x;
    bool is_set = *value >= 0 && *value < AMBLE_UNLIMITED;
    const double unset = may_follow ? AMBLE_SAME_AS_GROUND : AMBLE_UNLIMITED;
    if (ImGui::Checkbox("##set", &is_set)) *value = is_set ? FIRST_LIMIT * scale : unset;
    ImGui::SameLine();
    ImGui::SetNextItemWidth(width);
    if (is_set) {
        drag(info.name, info.unit, value, low, high, scale);
    } else {
        ImGui::LabelText(info.name, "%s", *value < 0 ? "as on ground" : "unlimited");
    }
}

void edit_setting(const amble_setting_info &info, Panel *panel) {
    void *field = reinterpret_cast<char *>(&panel->settings) + info.offset;
    ImGui::PushID(info.name);
    if (info.type == AMBLE_SETTING_BOOL) {
        ImGui::Checkbox(info.name, static_cast<bool *>(field));
    } else if (info.type == AMBLE_SETTING_UINT32) {
        const auto low = uint32_t(info.low);
        const auto high = uint32_t(info.high);
        ImGui::DragScalar(info.name, ImGuiDataType_U32, field, 0.05F, &low, &high, nullptr, DRAG_ONLY);
    } else {
        edit_number(info, static_cast<double *>(field), info.scales ? panel->units_per_metre : 1);
    }
    ImGui::PopID();
}

void show_settings(Panel *panel) {
    for (int i = 0; panel->presets[i]; i++) {
        if (i > 0) ImGui::SameLine();
        if (ImGui::Button(panel->presets[i])) panel->chosen_preset = i;
    }
    panel->wants_export = ImGui::Button("Export to a file and the clipboard", {-1, 0});
    ImGui::BeginChild("settings");
    ImGui::PushItemWidth(ImGui::GetFontSize() * 10);
    drag("jump height (the demo's)", "m", &panel->jump_height, 0, 20 * panel->units_per_metre,
         panel->units_per_metre);
    drag("sprint (the demo's)", "times", &panel->sprint_factor, 1, 20, 1);
    ImGui::Separator();
    for (size_t i = 0; amble_setting_at(i); i++) edit_setting(*amble_setting_at(i), panel);
    ImGui::PopItemWidth();
    ImGui::EndChild();
}

void show_stations(Panel *panel) {
    for (int i = 0; panel->stations[i]; i++) {
        ImGui::PushID(i);
        if (ImGui::Selectable(panel->stations[i])) panel->chosen_station = i;
        ImGui::PopID();
    }
}

} // namespace

void overlay_panel(Panel *panel) {
    panel->chosen_preset = panel->chosen_station = -1;
    panel->wants_export = false;
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    const float em = ImGui::GetFontSize();
    ImGui::SetNextWindowPos({screen.x - 0.7F * em, 0.7F * em}, ImGuiCond_Always, {1, 0});
    ImGui::SetNextWindowSize({24 * em, screen.y - 1.4F * em});
    ImGui::Begin("panel", nullptr,
                 ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove);
    if (ImGui::BeginTabBar("pages")) {
        if (ImGui::BeginTabItem("Settings")) {
            show_settings(panel);
            ImGui::EndTabItem();
        }
        if (ImGui::BeginTabItem("Stations")) {
            show_stations(panel);
            ImGui::EndTabItem();
        }
        ImGui::EndTabBar();
    }
    ImGui::End();
}
