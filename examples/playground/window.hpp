#pragma once

#include <SDL.h>
#include <backends/imgui_impl_opengl3.h>
#include <imgui.h>
#if __has_include(<backends/imgui_impl_sdl2.h>)
#include <backends/imgui_impl_sdl2.h>
#else
#include <backends/imgui_impl_sdl.h>
#endif

#include <stdexcept>
#include <string>

namespace playground {

/// An SDL window with Dear ImGui in it.
class Window {
 public:
  Window() {
    require(SDL_Init(SDL_INIT_VIDEO) == 0);
    // With no display SDL settles for a window that nobody can see.
    const std::string driver = SDL_GetCurrentVideoDriver();
    if (driver == "offscreen" || driver == "dummy")
      throw std::runtime_error("cannot open a window: there is no display");
    // From 3.2 on, Dear ImGui can draw the more than 65,536 vertices of a crowd.
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 2);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    window_ = SDL_CreateWindow("Thigmo playground", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                               1360, 700, SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE);
    require(window_ != nullptr);
    context_ = SDL_GL_CreateContext(window_);
    require(context_ != nullptr);
    SDL_GL_SetSwapInterval(1);
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ImGui::GetStyle().FrameRounding = 3;
    ImGui_ImplSDL2_InitForOpenGL(window_, context_);
    require(ImGui_ImplOpenGL3_Init("#version 150"));
  }

  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;

  ~Window() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplSDL2_Shutdown();
    ImGui::DestroyContext();
    SDL_GL_DeleteContext(context_);
    SDL_DestroyWindow(window_);
    SDL_Quit();
  }

  /// Calls `press(key)` for each key that went down outside a text box. False once closed.
  template <class Press>
  bool begin_frame(const Press& press) {
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
      // Dear ImGui would drop a decimal comma, and read 2,5 as 25.
      if (event.type == SDL_TEXTINPUT && event.text.text[0] == ',') event.text.text[0] = '.';
      ImGui_ImplSDL2_ProcessEvent(&event);
      if (event.type == SDL_QUIT) return false;
      if (event.type == SDL_KEYDOWN && !is_typing()) press(event.key);
    }
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplSDL2_NewFrame();
    ImGui::NewFrame();
    return true;
  }

  void end_frame() {
    ImGui::Render();
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
    SDL_GL_SwapWindow(window_);
  }

  /// Whether the key at this place on the keyboard is down, whatever the layout prints on it.
  static bool is_held(SDL_Scancode key) {
    return SDL_GetKeyboardState(nullptr)[key] != 0 && !is_typing();
  }

 private:
  static bool is_typing() { return ImGui::GetIO().WantTextInput; }

  static void require(bool succeeded) {
    if (!succeeded)
      throw std::runtime_error(std::string("cannot open a window: ") + SDL_GetError());
  }

  SDL_Window* window_ = nullptr;
  SDL_GLContext context_ = nullptr;
};

}  // namespace playground
