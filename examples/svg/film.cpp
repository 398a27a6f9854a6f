#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <functional>
#include <glm/geometric.hpp>
#include <map>
#include <svg/film.hpp>
#include <tuple>

namespace demo {
namespace {

using std::string;
/// One mark through all the frames: null where it is absent.
using Track = std::vector<const Mark*>;

template <class Number>
string formatted(const char* format, Number number) {
  std::array<char, 32> text{};
  std::snprintf(text.data(), text.size(), format, number);
  return text.data();
}

string whole(float number) { return std::to_string(std::lround(number)); }
string brief(float number) { return formatted("%.2g", static_cast<double>(number)); }
string pair(glm::vec2 point) { return whole(point.x) + ' ' + whole(point.y); }

/// Each step is relative to the last, which is shorter.
string path_data(const Mark& mark, glm::vec2 origin) {
  string data;
  glm::vec2 pen(0);
  for (std::size_t i = 0; i < mark.points.size(); ++i) {
    const glm::vec2 exact = origin + mark.points[i];
    const glm::vec2 point(std::round(exact.x), std::round(exact.y));
    const bool lifts =
        i == 0 || mark.form == Form::dots || (mark.form == Form::lines && i % 2 == 0);
    if (i == 0 || mark.form != Form::lines || !lifts || point != pen) {
      data += (lifts ? 'm' : 'l') + whole(point.x - pen.x);
      data += (point.y < pen.y ? "" : " ") + whole(point.y - pen.y);
    }
    if (mark.form == Form::dots) data += "h0";
    pen = point;
  }
  return mark.form == Form::polygon ? data + 'z' : data;
}

float length_of(const std::vector<glm::vec2>& points) {
  float length = 0;
  for (std::size_t i = 1; i < points.size(); ++i) length += glm::distance(points[i - 1], points[i]);
  return length;
}

/// From the back to the front. Marks that are alike in all but their order in a frame go by that.
std::vector<Track> tracks_of(const std::vector<Picture>& frames) {
  using Key = std::tuple<Layer, string, std::uint64_t, string>;
  std::map<std::pair<Key, int>, std::size_t> indices;
  std::vector<std::pair<Layer, Track>> tracks;
  for (std::size_t frame = 0; frame < frames.size(); ++frame) {
    std::map<Key, int> twins;
    for (const Mark& mark : frames[frame]) {
      const Key key{mark.layer, mark.name, mark.owner, mark.text};
      const auto [entry, is_new] = indices.try_emplace({key, twins[key]++}, tracks.size());
      if (is_new) tracks.emplace_back(mark.layer, Track(frames.size()));
      tracks[entry->second].second[frame] = &mark;
    }
  }
  std::stable_sort(tracks.begin(), tracks.end(),
                   [](const auto& a, const auto& b) { return a.first < b.first; });
  std::vector<Track> sorted(tracks.size());
  std::transform(tracks.begin(), tracks.end(), sorted.begin(),
                 [](auto& one) { return one.second; });
  return sorted;
}

/// The attributes of one element, and the animations of those that change.
class Element {
 public:
  Element(const Track& track, const string& duration) : track_(&track), duration_(&duration) {}

  [[nodiscard]] const Mark& first() const {
    return **std::find_if(track_->begin(), track_->end(),
                          [](const Mark* mark) { return mark != nullptr; });
  }

  /// Takes a value for each frame.
  void set(const string& name, std::vector<string> values, bool glides = false) {
    const bool is_shift = name == "transform";
    attributes_ +=
        ' ' + name + "=\"" + (is_shift ? "translate(" + values[0] + ')' : values[0]) + '"';
    if (std::equal(values.begin() + 1, values.end(), values.begin())) return;
    if (glides) values.push_back(values.back());
    animations_ += is_shift ? R"(<animateTransform type="translate")" : "<animate";
    animations_ += " attributeName=\"" + name + "\" dur=\"" + *duration_ + '"' +
                   (glides ? "" : R"( calcMode="discrete")") + R"( repeatCount="indefinite")" +
                   schedule(values, glides) + "/>";
  }

  /// While the mark is absent it keeps its last value.
  void follow(const string& name, const std::function<string(const Mark&)>& value_of,
              bool glides = false) {
    std::vector<string> values;
    const Mark* latest = &first();
    for (const Mark* mark : *track_) {
      if (mark != nullptr) latest = mark;
      values.push_back(value_of(*latest));
    }
    set(name, values, glides);
  }

  void paint(const string& name, Colour Mark::*colour) {
    if ((first().*colour).opacity == 0) return;
    follow(name, [&](const Mark& mark) { return formatted("#%06x", (mark.*colour).rgb); });
    const auto is_faint = [&](const Mark* mark) {
      return mark != nullptr && (mark->*colour).opacity < 1;
    };
    if (std::any_of(track_->begin(), track_->end(), is_faint))
      follow(name + "-opacity", [&](const Mark& mark) { return brief((mark.*colour).opacity); });
  }

  void hide_while_absent() {
    if (std::find(track_->begin(), track_->end(), nullptr) == track_->end()) return;
    std::vector<string> values;
    for (const Mark* mark : *track_) values.emplace_back(mark != nullptr ? "visible" : "hidden");
    set("visibility", values);
  }

  [[nodiscard]] string opening(const string& tag) const {
    return '<' + tag + attributes_ + '>' + animations_;
  }
  [[nodiscard]] string closed(const string& tag, const string& content = "") const {
    return opening(tag) + content + "</" + tag + ">\n";
  }

 private:
  /// Lists every frame, or only the changes with their times if that is shorter.
  [[nodiscard]] string schedule(const std::vector<string>& values, bool glides) const {
    string all = values[0];
    string changes = values[0];
    string times = "0";
    for (std::size_t i = 1; i < values.size(); ++i) {
      all += ';' + values[i];
      const bool sets_off = glides && (i + 1 == values.size() || values[i] != values[i + 1]);
      if (values[i] == values[i - 1] && !sets_off) continue;
      changes += ';' + values[i];
      times += formatted(";%.4g", static_cast<double>(i) / static_cast<double>(track_->size()));
    }
    changes += "\" keyTimes=\"" + times;
    return " values=\"" + (changes.size() < all.size() ? changes : all) + '"';
  }

  const Track* track_;
  const string* duration_;
  string attributes_;
  string animations_;
};

/// A trail is its whole way, written once, with a dash that moves along it.
void unroll_trail(Element& element, const Track& track) {
  Mark way = element.first();
  float travelled = length_of(way.points);
  std::vector<string> dashes;
  for (const Mark* mark : track) {
    const glm::vec2 head = mark != nullptr ? mark->points.back() : way.points.back();
    const glm::vec2 step = glm::vec2(std::round(head.x), std::round(head.y)) - way.points.back();
    if (glm::length(step) > 0) way.points.push_back(way.points.back() + step);
    travelled += glm::length(step);
    const float length = mark != nullptr ? std::min(length_of(mark->points), travelled) : 0;
    dashes.push_back("0 " + pair({travelled - length, length}) + " 1e5");
  }
  element.set("d", {path_data(way, way.anchor)});
  element.set("stroke-linecap", {"butt"});
  element.set("stroke-dasharray", dashes, true);
}

/// Whether a path is one line in every frame, so that it can swing and stretch smoothly.
bool is_one_line(const Track& track) {
  return std::all_of(track.begin(), track.end(), [](const Mark* mark) {
    return mark != nullptr && mark->glides && mark->form == Form::lines && mark->points.size() == 2;
  });
}

string element_of(const Track& track, const string& duration) {
  Element element(track, duration);
  const Mark& first = element.first();
  element.hide_while_absent();
  element.paint("fill", &Mark::fill);
  element.paint("stroke", &Mark::stroke);
  if (first.stroke.opacity > 0) element.set("stroke-width", {brief(first.width)});
  if (first.dash > 0) element.set("stroke-dasharray", {whole(first.dash)});
  if (first.form == Form::text) return element.closed("text", first.text);
  if (first.form == Form::disc) {
    element.follow("rx", [](const Mark& mark) { return whole(mark.points[0].x); });
    element.follow("ry", [](const Mark& mark) { return whole(mark.points[0].y); });
    return element.closed("ellipse");
  }
  if (first.form == Form::trail) {
    unroll_trail(element, track);
  } else {
    element.follow(
        "d",
        [](const Mark& mark) { return path_data(mark, mark.glides ? glm::vec2(0) : mark.anchor); },
        is_one_line(track));
  }
  return element.closed("path");
}

/// The opening of a group that carries a mark along with its anchor.
string carrier_of(const Track& track, const string& duration) {
  Element group(track, duration);
  if (group.first().glides)
    group.follow(
        "transform", [](const Mark& mark) { return pair(mark.anchor); }, true);
  return group.opening("g");
}

}  // namespace

string to_svg(const std::vector<Picture>& frames, int frames_per_second, const string& title) {
  const string duration = formatted("%gs", static_cast<double>(frames.size()) / frames_per_second);
  const glm::vec2 size(picture_width, picture_height);
  string svg = R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 )" + pair(size) +
               R"(" width=")" + whole(size.x * 0.6F) + R"(" height=")" + whole(size.y * 0.6F) +
               R"(" fill="none" stroke-linecap="round" stroke-linejoin="round" font-size=")" +
               whole(text_height) +
               R"(" font-family="ui-monospace,Menlo,Consolas,monospace" text-anchor="middle">)" +
               "\n<title>" + title + "</title>\n<style>text{dominant-baseline:central}</style>\n" +
               R"(<rect width="100%" height="100%" fill=")" +
               formatted("#%06x", colours::night.rgb) + "\"/>\n";
  // The marks of one body follow each other, and share a group.
  string carrier = "<g>";
  svg += carrier;
  for (const Track& track : tracks_of(frames)) {
    if (const string own = carrier_of(track, duration); own != carrier)
      svg += "</g>" + (carrier = own);
    svg += element_of(track, duration);
  }
  return svg + "</g></svg>\n";
}

}  // namespace demo
