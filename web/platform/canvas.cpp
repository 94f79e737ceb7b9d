#include "web/platform/canvas.h"

#include <cmath>
#include <string>

#include <GLES3/gl3.h>
#include <SDL.h>
#include <imgui_impl_opengl3.h>
#include <imgui_impl_sdl2.h>
#include <imgui_internal.h>

// ImGui calls WebGL's functions directly. Emscripten's way to find them by name would link every one of them in.
extern "C" void* eglGetProcAddress(const char* /*name*/) { return nullptr; }

namespace spillway::web::canvas {
namespace {

// All that decides the pixels of the frame on the canvas.
std::string shownFrame;

template <class Item>
void append(std::string& bytes, const Item* items, int count = 1) {
  bytes.append(reinterpret_cast<const char*>(items), sizeof(Item) * count);
}

bool isNews(const ImDrawData& frame, ImU32 background) {
  static std::string bytes;
  bytes.clear();
  append(bytes, &background);
  for (const ImDrawList* list : frame.CmdLists) {
    append(bytes, list->VtxBuffer.Data, list->VtxBuffer.Size);
    for (const ImDrawCmd& command : list->CmdBuffer) append(bytes, &command.ClipRect);
  }
  bytes.swap(shownFrame);
  return bytes != shownFrame;
}

void adapt(SDL_Event& event, float pixelRatio) {
  if (event.type == SDL_MOUSEMOTION) {
    event.motion.x = static_cast<int>(std::lround(event.motion.x * pixelRatio));
    event.motion.y = static_cast<int>(std::lround(event.motion.y * pixelRatio));
  }
  // ImGui's back end divides by 100 for an older SDL, which reported sideways scrolling in pixels.
  if (event.type == SDL_MOUSEWHEEL) event.wheel.preciseX *= -100;
}

}  // namespace

bool open() {
  // The canvas never has the focus, so SDL sees no keys. They come from site/keyboard.js.
  SDL_SetHint(SDL_HINT_EMSCRIPTEN_KEYBOARD_ELEMENT, "#canvas");
  if (SDL_VideoInit(nullptr) != 0) return false;
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_ES);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
  SDL_Window* window = SDL_CreateWindow(nullptr, 0, 0, 1, 1, SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE);
  SDL_GLContext context = window ? SDL_GL_CreateContext(window) : nullptr;
  if (!context) return false;

  ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
  return ImGui_ImplSDL2_InitForOpenGL(window, context) && ImGui_ImplOpenGL3_Init();
}

void pollEvents(const Size& size) {
  for (SDL_Event event; SDL_PollEvent(&event);) {
    adapt(event, size.pixelRatio);
    ImGui_ImplSDL2_ProcessEvent(&event);
  }
}

bool hasUnreadInput() { return !ImGui::GetCurrentContext()->InputEventsQueue.empty(); }

void beginFrame(const Size& size) {
  ImGui_ImplOpenGL3_NewFrame();
  ImGui_ImplSDL2_NewFrame();
  ImGuiIO& io = ImGui::GetIO();
  io.DisplaySize = {static_cast<float>(size.width), static_cast<float>(size.height)};
  io.DisplayFramebufferScale = {1, 1};
  ImGui::NewFrame();
}

void paint(ImU32 background, bool isBlank) {
  ImGui::Render();
  if (!isNews(*ImGui::GetDrawData(), background) && !isBlank) return;
  const ImVec4 colour = ImGui::ColorConvertU32ToFloat4(background);
  glClearColor(colour.x, colour.y, colour.z, 1);
  glClear(GL_COLOR_BUFFER_BIT);
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

void rebuildGraphics() {
  shownFrame.clear();
  ImGui_ImplOpenGL3_DestroyDeviceObjects();
  ImGui_ImplOpenGL3_CreateDeviceObjects();
}

}  // namespace spillway::web::canvas
