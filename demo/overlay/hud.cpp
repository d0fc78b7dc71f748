// What is only read: labels, the legend and the head-up display.
#include "demo/overlay/overlay.h"

#include <imgui.h>

#include <cmath>
#include <vector>

const float GROUND_COLOURS[3][3] = {{0.95F, 0.25F, 0.75F}, {1, 0.62F, 0}, {0.05F, 0.72F, 0.33F}};

namespace {

constexpr double SLOWEST_SHOWN = 0.05; // m/s, which rounds to 0.1

ImFont *heading_font() { return ImGui::GetIO().Fonts->Fonts[1]; }

ImVec4 ground_colour(int state) {
    return {GROUND_COLOURS[state][0], GROUND_COLOURS[state][1], GROUND_COLOURS[state][2], 1};
}

// Claims a rectangle for this frame, unless it overlaps one that is already claimed.
bool claim(const ImVec2 &low, const ImVec2 &high) {
    static std::vector<ImVec4> claimed;
    static int frame = -1;
    if (frame != ImGui::GetFrameCount()) claimed.clear();
    frame = ImGui::GetFrameCount();
    for (const ImVec4 &other : claimed) {
        if (low.x < other.z && high.x > other.x && low.y < other.w && high.y > other.y) return false;
    }
    claimed.emplace_back(low.x, low.y, high.x, high.y);
    return true;
}

float box_gap() { return ImGui::GetFontSize() * 0.7F; }

// `corner` is the share of the height, and of the width that is right of `left`, at which it sits.
void begin_box(const char *id, const ImVec2 &corner, float left = 0) {
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    const float gap = box_gap();
    ImGui::SetNextWindowPos(
        {left + gap + corner.x * (screen.x - left - 2 * gap), gap + corner.y * (screen.y - 2 * gap)},
        ImGuiCond_Always, corner);
    ImGui::Begin(id, nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoInputs |
                     ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoFocusOnAppearing);
}

// Returns its right edge.
float end_box() {
    const float right = ImGui::GetWindowPos().x + ImGui::GetWindowWidth();
    ImGui::End();
    return right;
}

void begin_row(const char *name, float name_ems) {
    ImGui::TextDisabled("%s", name);
    ImGui::SameLine(ImGui::GetFontSize() * name_ems);
}

void heading(const char *text) {
    ImGui::PushFont(heading_font());
    ImGui::TextUnformatted(text);
    ImGui::PopFont();
}

float show_state(const Hud &hud) {
    constexpr float ems = 5;
    begin_box("state", {0, 0});
    heading(hud.mode);
    begin_row("ground", ems);
    ImGui::TextColored(ground_colour(hud.ground_state), "%s", hud.ground);
    if (hud.ground_state != AMBLE_AIR) {
        ImGui::SameLine();
        ImGui::Text("%.0f°", hud.slope);
    }
    begin_row("moving", ems);
    ImGui::Text("%s, %.1f m/s", hud.locomotion, hud.speed);
    if (hud.base_speed > SLOWEST_SHOWN) {
        begin_row("carried", ems);
        ImGui::Text("%.1f m/s", hud.base_speed);
    }
    begin_row("event", ems);
    ImGui::TextUnformatted(hud.event);
    begin_row("step", ems);
    ImGui::Text("%.2f ms", hud.step_seconds * 1e3);
    begin_row("clock", ems);
    ImGui::Text("%s, %.0f fps", hud.clock, 1 / hud.frame_seconds);
    return end_box();
}

float show_keys(const KeyHelp *keys) {
    begin_box("keys", {0, 1});
    for (; keys->keys; keys++) {
        begin_row(keys->keys, 7);
        ImGui::TextUnformatted(keys->action);
    }
    return end_box();
}

// In the middle, or in a narrow window beside the box that ends at `taken`.
void show_message(const char *id, float top_to_bottom, float taken, const char *title, const char *text) {
    const float width = ImGui::GetIO().DisplaySize.x, wrap = width * 0.42F;
    const bool fits = (width - wrap) / 2 > taken + box_gap();
    begin_box(id, {fits ? 0.5F : 0, top_to_bottom}, fits ? 0 : taken);
    if (title) heading(title);
    ImGui::PushTextWrapPos(fits ? wrap : std::fmin(wrap, width - taken - 3 * box_gap()));
    if (text[0]) ImGui::TextUnformatted(text);
    ImGui::PopTextWrapPos();
    ImGui::End();
}

} // namespace

void overlay_label(const char *text, float x, float y, bool is_major, float opacity) {
    ImGui::PushFont(is_major ? heading_font() : ImGui::GetFont());
    const ImVec2 size = ImGui::CalcTextSize(text);
    const float pad = std::round(ImGui::GetFontSize() * (is_major ? 0.22F : 0.15F));
    const ImVec2 start(std::round(x - size.x / 2), std::round(y - size.y / 2));
    const ImVec2 low(start.x - 1.6F * pad, start.y - pad);
    const ImVec2 high(start.x + size.x + 1.6F * pad, start.y + size.y + pad);
    if (claim(low, high)) {
        const ImColor dark(0.07F, 0.09F, 0.13F, opacity * (is_major ? 0.75F : 1));
        const ImColor light(1.0F, 1.0F, 1.0F, opacity * (is_major ? 1 : 0.8F));
        ImDrawList *list = ImGui::GetBackgroundDrawList();
        list->AddRectFilled(low, high, is_major ? dark : light, 1.3F * pad);
        list->AddText(ImGui::GetFont(), ImGui::GetFontSize(), start, is_major ? light : dark, text);
    }
    ImGui::PopFont();
}

void overlay_caption(const char *text) {
    const float em = ImGui::GetFontSize();
    const float width = heading_font()->CalcTextSizeA(em, FLT_MAX, 0, text).x;
    overlay_label(text, 1.2F * em + width / 2, 1.5F * em, true, 1);
}

// Drawn by hand, as a window needs a second frame to find its size.
void overlay_legend(const char *const *ground_names) {
    ImDrawList *list = ImGui::GetForegroundDrawList();
    const float em = ImGui::GetFontSize();
    const float swatch = 1.8F * em;
    const float y = std::round(ImGui::GetIO().DisplaySize.y - 2.2F * em);
    float width = 0;
    for (int state = AMBLE_AIR; state <= AMBLE_WALKABLE; state++) {
        width += swatch + ImGui::CalcTextSize(ground_names[state]).x + em;
    }
    list->AddRectFilled({0.7F * em, y - em / 2}, {1.2F * em + width, y + 1.5F * em},
                        ImGui::GetColorU32(ImGuiCol_WindowBg), em / 3);
    float x = 1.4F * em;
    for (int state = AMBLE_WALKABLE; state >= AMBLE_AIR; state--) {
        list->AddLine({x, y + em / 2}, {x + 0.75F * swatch, y + em / 2}, ImColor(ground_colour(state)),
                      em / 4);
        list->AddText({std::round(x + swatch), y}, IM_COL32_WHITE, ground_names[state]);
        x += swatch + ImGui::CalcTextSize(ground_names[state]).x + em;
    }
}

void overlay_hud(const Hud *hud) {
    const float state_edge = show_state(*hud), keys_edge = show_keys(hud->keys);
    if (hud->title) show_message("station", 1, keys_edge, hud->title, hud->note);
    if (hud->notice) show_message("notice", 0, state_edge, nullptr, hud->notice);
}
