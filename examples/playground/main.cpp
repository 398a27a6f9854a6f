// Play against the agents, and tune them while they run.
#include <chrono>
#include <cmath>
#include <cstdio>
#include <playground/panel.hpp>
#include <playground/window.hpp>
#include <string_view>
#include <thread>

namespace playground {
namespace {

demo::Controls held_controls() {
  const auto either = [](SDL_Scancode one, SDL_Scancode other) {
    return Window::is_held(one) || Window::is_held(other);
  };
  const glm::vec2 forwards(either(SDL_SCANCODE_D, SDL_SCANCODE_RIGHT),
                           either(SDL_SCANCODE_S, SDL_SCANCODE_DOWN));
  const glm::vec2 backwards(either(SDL_SCANCODE_A, SDL_SCANCODE_LEFT),
                            either(SDL_SCANCODE_W, SDL_SCANCODE_UP));
  return {.move = forwards - backwards,
          .acts = Window::is_held(SDL_SCANCODE_SPACE),
          .sneaks = either(SDL_SCANCODE_LSHIFT, SDL_SCANCODE_RSHIFT)};
}

void press(Game& game, const SDL_KeyboardEvent& event) {
  const SDL_Keycode key = event.keysym.sym;
  if (key == SDLK_n) game.step_and_pause(held_controls());
  if (event.repeat != 0) return;
  const SDL_Scancode place = event.keysym.scancode;
  if (place >= SDL_SCANCODE_1 && place < SDL_SCANCODE_1 + std::ssize(game.scenes()))
    game.choose(static_cast<std::size_t>(place - SDL_SCANCODE_1));
  const auto [crowd, rules] = game.setup();
  switch (key) {
    case SDLK_p:
      game.is_paused = !game.is_paused;
      break;
    case SDLK_g:
      game.overlays = game.overlays.any() ? demo::Overlays::none() : demo::Overlays{};
      break;
    case SDLK_t:
      game.is_on_autopilot = !game.is_on_autopilot;
      break;
    case SDLK_k:
      return copy_config(game);
    case SDLK_x:
      return game.restart({crowd, rules});
    case SDLK_c:
      return game.restart({crowd, static_cast<demo::Rules>((static_cast<int>(rules) + 1) % 3)});
    case SDLK_MINUS:
    case SDLK_KP_MINUS:
      return game.restart({crowd / 2, rules});
    case SDLK_EQUALS:
    case SDLK_PLUS:
    case SDLK_KP_PLUS:
      return game.restart({crowd * 2, rules});
    default:
      break;
  }
}

/// The left button gives an order by a click, and picks agents by a drag. The right one draws a
/// wall by a drag, and removes one by a click.
void point(Game& game, const Canvas& canvas) {
  const ImGuiIO& io = ImGui::GetIO();
  if (io.WantCaptureMouse) return;
  ImDrawList& list = *ImGui::GetForegroundDrawList();
  const glm::vec2 at = canvas.in_picture(io.MousePos);
  for (const ImGuiMouseButton button : {ImGuiMouseButton_Left, ImGuiMouseButton_Right}) {
    const bool is_left = button == ImGuiMouseButton_Left;
    const ImVec2 start = io.MouseClickedPos[button];
    if (ImGui::IsMouseDragging(button) && is_left)
      list.AddRect(start, io.MousePos, packed(demo::colours::white));
    if (ImGui::IsMouseDragging(button) && !is_left)
      list.AddLine(start, io.MousePos, packed(demo::colours::chalk), 3);
    if (!ImGui::IsMouseReleased(button) || start.x < panel_width) continue;
    const glm::vec2 from = canvas.in_picture(start);
    const bool is_click = glm::distance(from, at) < demo::Click{}.reach / 2;
    demo::Walls& walls = game.scene().walls();
    if (!is_left) {
      game.notice = is_click ? walls.remove({at}) : walls.draw(from, at);
    } else if (is_click) {
      game.notice = game.order({at});
    } else {
      game.scene().pick(thigmo::Bounds2::around(from, at));
    }
  }
}

/// One line of `name=value` words, for a script that plays.
void report(const Game& game, std::size_t marks) {
  const glm::ivec3 centimetres(game.scene().player_position() * 100.0F);
  std::printf("scene=%s tick=%ld paused=%d crowd=%d rules=%d rays=%zu marks=%zu x=%d y=%d z=%d",
              game.scene().about().name, game.tick(), game.is_paused ? 1 : 0, game.setup().crowd,
              static_cast<int>(game.setup().rules), game.cost().rays, marks, centimetres.x,
              centimetres.y, centimetres.z);
  std::printf(" nanoseconds=%ld walls=%zu", std::lround(game.cost().seconds * 1e9),
              game.scene().walls().all().size());
  for (const demo::Figure& figure : game.scene().figures()) {
    std::string name = figure.name;
    std::replace(name.begin(), name.end(), ' ', '_');
    std::printf(" %s=%ld", name.c_str(), figure.count);
  }
  std::puts("");
  std::fflush(stdout);
}

/// Keeps the game to real time. If ticks cost too much it slows down, and the window stays alive.
class Pacer {
 public:
  /// Waits for a tick to be due, then calls `tick` for each that is.
  template <class Tick>
  void run(const Tick& tick) {
    std::this_thread::sleep_until(due_);
    const Clock::time_point now = Clock::now();
    due_ = std::max(due_, now - 10 * period);
    for (; due_ <= now && Clock::now() < now + 2 * period; due_ += period) tick();
  }

 private:
  using Clock = std::chrono::steady_clock;
  static constexpr std::chrono::microseconds period{1000000 / demo::ticks_per_second};
  Clock::time_point due_ = Clock::now();
};

void play(bool reports) {
  Window window;
  Game game;
  Pacer pacer;
  bool quits = false;
  const auto on_key = [&](const SDL_KeyboardEvent& event) {
    // Escape first lets go of the picked agents, if there are any.
    if (event.keysym.sym == SDLK_ESCAPE && event.repeat == 0)
      quits = !game.scene().pick(std::nullopt);
    press(game, event);
  };
  while (!quits && window.begin_frame(on_key)) {
    const bool rewinds = show_panel(game) || Window::is_held(SDL_GetScancodeFromKey(SDLK_r));
    pacer.run([&] {
      if (rewinds) {
        game.step_back();
      } else if (!game.is_paused) {
        game.step(held_controls());
      }
    });
    const demo::Picture picture =
        demo::with_legend(game.scene().paint(game.overlays), game.scene().legend());
    const ImVec2 size = ImGui::GetIO().DisplaySize;
    Canvas canvas({panel_width, 82}, {size.x, size.y});
    canvas.show(picture);
    point(game, canvas);
    show_heading(game);
    window.end_frame();
    if (reports) report(game, picture.size());
  }
}

}  // namespace
}  // namespace playground

int main(int count, char** arguments) {
  const bool reports = count == 2 && std::string_view(arguments[1]) == "--report";
  if (count > 1 && !reports) {
    std::fputs("the playground takes only --report, which prints its state on each frame\n",
               stderr);
    return 2;
  }
  try {
    playground::play(reports);
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
