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

std::string writeGeometry(Point centre, Size size) {
    const auto round = [](double value) {
        return (std::round(std::clamp(value, -farthest, farthest) * 100) / 100) + 0.0;
    };
    return fmt::format("{};{};{};{};{};{}", round(centre.x), round(centre.y), round(-size.width / 2),
                       round(-size.height / 2), round(size.width), round(size.height));
}

} // namespace

std::optional<Box> boxOf(const Chart& chart, const xml::Element& state) {
    const xml::Element* info = chart.firstChild(state, Tag::EditorInfo);
    const std::string spaced = info != nullptr ? replaceAll(info->value({"geometry"}), ";", " ") : "";
    std::vector<double> numbers;
    for (const std::string_view word : splitWords(spaced)) {
        if (const auto number = parseNumber<double>(word); number && std::abs(*number) <= farthest) {
            numbers.push_back(*number);
        }
    }
    if (numbers.size() != 6) {
        return std::nullopt;
    }
    const Size size{.width = numbers[4], .height = numbers[5]};
    return Box{{numbers[0] + numbers[2] + (size.width / 2), numbers[1] + numbers[3] + (size.height / 2)}, size};
}

Chart placeStates(const Chart& chart, const Centres& centres) {
    std::unordered_map<Key, std::string> changedInfos;
    const Chart withNewInfos = chart.rewritten([&](xml::Draft& state) {
        const auto centre = centres.find(state->key);
        if (centre == centres.end()) {
            return;
        }
        const std::optional<Box> box = boxOf(chart, *state);
        std::string geometry = writeGeometry(centre->second, box ? box->size : defaultStateSize);
        if (const xml::Element* info = chart.firstChild(*state, Tag::EditorInfo); info == nullptr) {
            state.insert(0, {chart.nameOf(Tag::EditorInfo), {{{"geometry"}, geometry}}});
        } else if (!box || box->centre != centre->second) {
            changedInfos.emplace(info->key, std::move(geometry));
        }
    });
    return withNewInfos.rewritten([&](xml::Draft& element) {
        if (const auto geometry = changedInfos.find(element->key); geometry != changedInfos.end()) {
            element.set({"geometry"}, geometry->second);
        } else if (element->key == chart.root().key && element->find(editorVersion) == nullptr && !centres.empty()) {
            element.set(editorVersion, compatibleCreator);
        }
    });
}

} // namespace tickfsm::model
