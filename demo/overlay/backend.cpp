// Joins Dear ImGui to OpenGL. Distributions ship its own backends as examples only, if at all.
#include "demo/draw/shaders.h"
#include "demo/overlay/overlay.h"

#include <imgui.h>

#include <algorithm>
#include <cmath>
#include <unistd.h>

namespace {

constexpr float LINES_ON_SCREEN = 50;
constexpr float SMALLEST_FONT = 13;

GLuint program, vertex_array, vertex_buffer, atlas;

// ImGui's own font is the fallback. It has Latin letters only.
void add_font(std::initializer_list<const char *> paths, float size, const ImWchar *letters) {
    ImFontAtlas *fonts = ImGui::GetIO().Fonts;
    const auto *path =
        std::find_if(paths.begin(), paths.end(), [](const char *p) { return access(p, R_OK) == 0; });
    ImFontConfig config;
    config.SizePixels = std::round(size);
    if (path == paths.end()) {
        fonts->AddFontDefault(&config);
    } else {
        fonts->AddFontFromFileTTF(*path, config.SizePixels, &config, letters);
    }
}

void make_fonts(const char *const *texts, size_t count, float size) {
    ImFontAtlas *fonts = ImGui::GetIO().Fonts;
    ImFontGlyphRangesBuilder builder;
    static ImVector<ImWchar> letters; // ImGui keeps a pointer
    builder.AddRanges(fonts->GetGlyphRangesDefault());
    for (size_t i = 0; i < count; i++) builder.AddText(texts[i]);
    builder.BuildRanges(&letters);
    add_font({"/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf", "/usr/share/fonts/TTF/DejaVuSans.ttf",
              "/usr/share/fonts/dejavu-sans-fonts/DejaVuSans.ttf"},
             size, letters.Data);
    add_font({"/usr/share/fonts/truetype/dejavu/DejaVuSans-Bold.ttf",
              "/usr/share/fonts/TTF/DejaVuSans-Bold.ttf",
              "/usr/share/fonts/dejavu-sans-fonts/DejaVuSans-Bold.ttf"},
             size, letters.Data);
    unsigned char *pixels = nullptr;
    int width = 0;
    int height = 0;
    fonts->GetTexDataAsRGBA32(&pixels, &width, &height);
    glGenTextures(1, &atlas);
    glBindTexture(GL_TEXTURE_2D, atlas);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
}

// NOLINTNEXTLINE(*-int-to-ptr): OpenGL takes an offset as a pointer
const void *at_offset(size_t offset) { return reinterpret_cast<const void *>(offset); }

void make_buffers() {
    GLuint index_buffer = 0;
    glGenVertexArrays(1, &vertex_array);
    glGenBuffers(1, &vertex_buffer);
    glGenBuffers(1, &index_buffer);
    glBindVertexArray(vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, vertex_buffer);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, index_buffer);
    for (GLuint i = 0; i < 3; i++) glEnableVertexAttribArray(i);
    glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, sizeof(ImDrawVert), at_offset(offsetof(ImDrawVert, pos)));
    glVertexAttribPointer(1, 2, GL_FLOAT, GL_FALSE, sizeof(ImDrawVert), at_offset(offsetof(ImDrawVert, uv)));
    glVertexAttribPointer(2, 4, GL_UNSIGNED_BYTE, GL_TRUE, sizeof(ImDrawVert),
                          at_offset(offsetof(ImDrawVert, col)));
}

void draw_list(const ImDrawList &list, float screen_height) {
    glBufferData(GL_ARRAY_BUFFER, list.VtxBuffer.size_in_bytes(), list.VtxBuffer.Data, GL_STREAM_DRAW);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, list.IdxBuffer.size_in_bytes(), list.IdxBuffer.Data,
                 GL_STREAM_DRAW);
    for (const ImDrawCmd &command : list.CmdBuffer) {
        const ImVec4 &clip = command.ClipRect;
        if (clip.z <= clip.x || clip.w <= clip.y) continue;
        glScissor(GLint(clip.x), GLint(screen_height - clip.w), GLsizei(clip.z - clip.x),
                  GLsizei(clip.w - clip.y));
        glDrawElementsBaseVertex(GL_TRIANGLES, GLsizei(command.ElemCount),
                                 sizeof(ImDrawIdx) == 2 ? GL_UNSIGNED_SHORT : GL_UNSIGNED_INT,
                                 at_offset(command.IdxOffset * sizeof(ImDrawIdx)), GLint(command.VtxOffset));
    }
}

} // namespace

bool overlay_open(const char *const *texts, size_t count, int screen_height) {
    program = shader_program(SHADER_OVERLAY);
    if (!program) return false;
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ImGui::GetIO().BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
    const float font_size = std::max(SMALLEST_FONT, float(screen_height) / LINES_ON_SCREEN);
    ImGuiStyle &style = ImGui::GetStyle();
    style.WindowRounding = 6;
    style.FrameRounding = 3;
    style.WindowBorderSize = 0;
    style.Colors[ImGuiCol_WindowBg] = {0.07F, 0.09F, 0.13F, 0.8F};
    style.Colors[ImGuiCol_TextDisabled] = {0.68F, 0.72F, 0.78F, 1};
    style.ScaleAllSizes(font_size / SMALLEST_FONT);
    make_fonts(texts, count, font_size);
    make_buffers();
    return true;
}

void overlay_close() { ImGui::DestroyContext(); }

void overlay_begin(int width, int height, const Pointer *pointer) {
    ImGuiIO &io = ImGui::GetIO();
    io.DisplaySize = {float(width), float(height)};
    io.MousePos = pointer ? ImVec2(pointer->x, pointer->y) : ImVec2(-FLT_MAX, -FLT_MAX);
    io.MouseDown[0] = pointer && pointer->is_down;
    io.MouseWheel = pointer ? pointer->wheel : 0;
    ImGui::NewFrame();
}

void overlay_end() {
    ImGui::Render();
    const ImDrawData *data = ImGui::GetDrawData();
    glUseProgram(program);
    glUniform2f(glGetUniformLocation(program, "screen"), data->DisplaySize.x, data->DisplaySize.y);
    glBindTexture(GL_TEXTURE_2D, atlas);
    glBindVertexArray(vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, vertex_buffer);
    glDisable(GL_DEPTH_TEST);
    glEnable(GL_BLEND);
    glEnable(GL_SCISSOR_TEST);
    for (int i = 0; i < data->CmdListsCount; i++) draw_list(*data->CmdLists[i], data->DisplaySize.y);
    glDisable(GL_SCISSOR_TEST);
}

bool overlay_has_pointer() { return ImGui::GetIO().WantCaptureMouse; }
