#include "core/model/geometry.hpp"

#include "core/base/numbers.hpp"
#include "core/base/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <ranges>
#include <unordered_set>

namespace tickfsm::model {
namespace {

using xml::Attributes;

constexpr double farthest = 1e7;
constexpr xml::NameView editorVersion = qtName("editorversion");
constexpr std::string_view compatibleCreator = "9.0.2";

std::string write(const std::vector<Point>& points) {
    const auto round = [](double value) {
        return (std::round(std::clamp(value, -farthest, farthest) * 100) / 100) + 0.0;
    };
    std::string text;
    for (const auto [x, y] : points) {
        text += fmt::format("{}{};{}", text.empty() ? "" : ";", round(x), round(y));
    }
    return text;
}

std::string write(const std::optional<Point>& point) {
    return point ? write(std::vector{*point}) : std::string();
}

std::vector<Point> read(std::string_view text) {
    std::vector<Point> points;
    for (std::optional<double> x; !text.empty();) {
        const std::string_view word = takePart(text, ';');
        if (const auto number = parseNumber<double>(trimmed(word)); number && std::abs(*number) <= farthest) {
            if (x) {
                points.push_back({*x, *number});
            }
            x = x ? std::nullopt : number;
        }
    }
    return points;
}

/// `wanted` gives the attributes for an element's `<qt:editorinfo>`, which comes and goes as they need it.
Chart setEditorInfos(const Chart& chart, const std::unordered_set<Key>& owners, const auto& wanted) {
    bool anyIsAdded = false;
    const Chart changed = chart.rewritten(owners, [&](xml::Draft& owner) {
        const Attributes attributes = wanted(*owner);
        if (const xml::Element* info = attributes.empty() ? nullptr : chart.firstChild(*owner, Tag::EditorInfo)) {
            owner.changeChild(xml::indexOf(*owner, info->key), [&](xml::Draft& draft) {
                for (const auto& [name, value] : attributes) {
                    draft.set(name, value);
                }
                if (draft->attributes.empty() && draft->children.empty()) {
                    draft.remove();
                }
            });
        } else if (std::ranges::any_of(attributes, [](const auto& each) { return !each.second.empty(); })) {
            owner.insert(0, {chart.nameOf(Tag::EditorInfo), attributes});
            anyIsAdded = true;
        }
    });
    return anyIsAdded ? withEditorVersion(changed) : changed;
}

bool runAlike(const Chart& chart, const xml::Element& one, const xml::Element& other) {
    const auto meansSomething = std::views::filter(
        [](const xml::Attribute& attribute) { return attribute.name->space != qtSpace && attribute.value != qtSpace; });
    const auto isSame = [](const xml::Attribute& left, const xml::Attribute& right) {
        return *left.name == *right.name && left.value == right.value;
    };
    if (one.key != other.key || *one.name != *other.name || one.hasText != other.hasText ||
        (one.hasText && trimmed(one.trailing) != trimmed(other.trailing)) ||
        !std::ranges::equal(one.attributes | meansSomething, other.attributes | meansSomething, isSame)) {
        return false;
    }
    auto left = one.children.begin();
    auto right = other.children.begin();
    const auto isLook = [&chart](const auto& child, const xml::Element& parent) {
        return child != parent.children.end() &&
               (chart.tagOf(**child) == Tag::EditorInfo || chart.tagOf(**child) == Tag::Note);
    };
    while (true) {
        const bool bothGoOn = left != one.children.end() && right != other.children.end();
        const bool isShared = bothGoOn && *left == *right;
        if (!isShared && isLook(left, one)) {
            ++left;
        } else if (!isShared && isLook(right, other)) {
            ++right;
        } else if (!bothGoOn) {
            return left == one.children.end() && right == other.children.end();
        } else if (!isShared && !runAlike(chart, **left, **right)) {
            return false;
        } else {
            ++left;
            ++right;
        }
    }
}

} // namespace

std::optional<Geometry> geometryOf(const Chart& chart, const xml::Element& element) {
    const std::vector<Point> points = read(lookOf(chart, element, "geometry"));
    if (points.size() != 3) {
        return std::nullopt;
    }
    return Geometry{points[0], {points[1], {points[2].x, points[2].y}}};
}

Route routeOf(const Chart& chart, const xml::Element& transition) {
    const xml::Element* info = chart.firstChild(transition, Tag::EditorInfo);
    if (info == nullptr) {
        return {};
    }
    const auto point = [info](std::string_view attribute) {
        const std::vector<Point> points = read(info->value({attribute}));
        return points.size() == 1 ? std::optional{points.front()} : std::nullopt;
    };
    return {point("startTargetFactors"), point("endTargetFactors"), read(info->value({"localGeometry"})),
            point("movePoint")};
}

Chart place(const Chart& chart, const Placement& placement) {
    std::unordered_set<Key> owners;
    std::ranges::copy(std::views::keys(placement.boxes), std::inserter(owners, owners.end()));
    std::ranges::copy(std::views::keys(placement.routes), std::inserter(owners, owners.end()));
    return setEditorInfos(chart, owners, [&](const xml::Element& element) -> Attributes {
        if (const auto found = placement.boxes.find(element.key);
            found != placement.boxes.end() && found->second != geometryOf(chart, element)) {
            const auto [origin, box] = found->second;
            return {{{"geometry"}, write({origin, box.corner, {box.size.width, box.size.height}})}};
        }
        if (const auto found = placement.routes.find(element.key);
            found != placement.routes.end() && found->second != routeOf(chart, element)) {
            const Route& route = found->second;
            return {{{"startTargetFactors"}, write(route.start)},
                    {{"endTargetFactors"}, write(route.end)},
                    {{"localGeometry"}, write(route.bends)},
                    {{"movePoint"}, write(route.label)}};
        }
        return {};
    });
}

Chart withEditorVersion(const Chart& chart) {
    const auto mark = [](xml::Draft& root) { root.set(editorVersion, compatibleCreator); };
    return chart.root().find(editorVersion) != nullptr ? chart : chart.rewritten(chart.root().key, mark);
}

std::string_view lookOf(const Chart& chart, const xml::Element& element, std::string_view attribute) {
    const xml::Element* info = chart.firstChild(element, Tag::EditorInfo);
    return info != nullptr ? info->value({attribute}) : std::string_view();
}

Chart setLook(const Chart& chart, const std::vector<Key>& elements, std::string_view attribute,
              std::string_view value) {
    return setEditorInfos(chart, {elements.begin(), elements.end()},
                          [&](const xml::Element&) { return Attributes{{{attribute}, std::string(value)}}; });
}

bool differOnlyInLooks(const Chart& one, const Chart& other) {
    return runAlike(one, one.root(), other.root());
}

} // namespace tickfsm::model
