#include "core/model/geometry.hpp"

#include "core/base/numbers.hpp"
#include "core/base/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace tickfsm::model {
namespace {

constexpr double farthest = 1e7;
// Without this attribute on the root, Qt Creator discards the layout.
constexpr xml::NameView editorVersion = qtName("editorversion");
constexpr std::string_view compatibleCreator = "9.0.2";

std::string writeGeometry(const Geometry& geometry) {
    const auto round = [](double value) {
        return (std::round(std::clamp(value, -farthest, farthest) * 100) / 100) + 0.0;
    };
    const auto [origin, corner, size] = geometry;
    return fmt::format("{};{};{};{};{};{}", round(origin.x), round(origin.y), round(corner.x), round(corner.y),
                       round(size.width), round(size.height));
}

std::vector<double> numbersIn(const Chart& chart, const xml::Element& owner, std::string_view attribute) {
    const xml::Element* info = chart.firstChild(owner, Tag::EditorInfo);
    const std::string spaced = info != nullptr ? replaceAll(info->value({attribute}), ";", " ") : "";
    std::vector<double> numbers;
    for (const std::string_view word : splitWords(spaced)) {
        if (const auto number = parseNumber<double>(word); number && std::abs(*number) <= farthest) {
            numbers.push_back(*number);
        }
    }
    return numbers;
}

} // namespace

std::optional<Geometry> geometryOf(const Chart& chart, const xml::Element& state) {
    const std::vector<double> numbers = numbersIn(chart, state, "geometry");
    if (numbers.size() != 6) {
        return std::nullopt;
    }
    return Geometry{{numbers[0], numbers[1]}, {numbers[2], numbers[3]}, {numbers[4], numbers[5]}};
}

std::vector<Point> bendsOf(const Chart& chart, const xml::Element& transition, Size source) {
    const std::vector<double> offsets = numbersIn(chart, transition, "localGeometry");
    std::vector<Point> bends(offsets.size() / 2);
    const std::vector<double> percent = bends.empty() ? offsets : numbersIn(chart, transition, "startTargetFactors");
    const Point anchor = percent.size() == 2
                             ? Point{source.width * (percent[0] - 50) / 100, source.height * (percent[1] - 50) / 100}
                             : Point{};
    for (std::size_t bend = 0; bend < bends.size(); ++bend) {
        bends[bend] = {anchor.x + offsets[2 * bend], anchor.y + offsets[(2 * bend) + 1]};
    }
    return bends;
}

Chart placeStates(const Chart& chart, const Geometries& geometries) {
    std::unordered_map<Key, std::string> changedInfos;
    const Chart withNewInfos = chart.rewritten([&](xml::Draft& state) {
        const auto wanted = geometries.find(state->key);
        if (wanted == geometries.end()) {
            return;
        }
        if (const xml::Element* info = chart.firstChild(*state, Tag::EditorInfo); info == nullptr) {
            state.insert(0, {chart.nameOf(Tag::EditorInfo), {{{"geometry"}, writeGeometry(wanted->second)}}});
        } else if (geometryOf(chart, *state) != wanted->second) {
            changedInfos.emplace(info->key, writeGeometry(wanted->second));
        }
    });
    return withNewInfos.rewritten([&](xml::Draft& element) {
        if (const auto geometry = changedInfos.find(element->key); geometry != changedInfos.end()) {
            element.set({"geometry"}, geometry->second);
        } else if (element->key == chart.root().key && element->find(editorVersion) == nullptr && !geometries.empty()) {
            element.set(editorVersion, compatibleCreator);
        }
    });
}

} // namespace tickfsm::model
