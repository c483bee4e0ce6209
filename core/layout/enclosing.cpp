#include "core/layout/enclosing.hpp"

#include "core/layout/spacing.hpp"
#include "core/layout/spread.hpp"

namespace tickfsm::layout {
namespace {

constexpr double margin = 16;

/// The end of a stroke that has yet to reach the border.
struct LooseEnd {
    Sketch::Stroke* stroke;
    bool isStart;

    [[nodiscard]] Point point() const { return isStart ? stroke->points.front() : stroke->points.back(); }
    void extendTo(Point next) const {
        stroke->points.insert(isStart ? stroke->points.begin() : stroke->points.end(), next);
    }
};

/// For ends in rising order, where they pass through the header, on either side of its text.
std::vector<double> lanesPast(double titleWidth, const std::vector<LooseEnd>& ends, double centre, double width) {
    std::vector<double> wishes(ends.size());
    std::ranges::transform(ends, wishes.begin(), [centre](const LooseEnd& end) { return end.point().x - centre; });
    const auto left = std::ranges::count_if(wishes, [](double x) { return x < 0; });
    const double title = (titleWidth / 2) + 8;
    const auto crowd = static_cast<double>(std::max(left, std::ssize(wishes) - left));
    const double reach = std::max(width / 2, title + 1 + (laneGap * (crowd - 1)));
    return spreadWithin(wishes, {-reach, reach}, {{-title, title}}, laneGap);
}

} // namespace

void enclose(Sketch& sketch, Size header, const Nesting& nesting, Direction direction) {
    std::vector<LooseEnd> throughHeader;
    std::vector<LooseEnd> others;
    for (Sketch::Stroke& stroke : sketch.strokes) {
        if (const Leg& leg = nesting.legs[stroke.leg]; leg.reachesBorder()) {
            const bool isAtTop = direction == Direction::Down && stroke.side == Side::Before;
            (isAtTop ? throughHeader : others).push_back({&stroke, leg.from == none});
        }
    }
    std::ranges::stable_sort(throughHeader, {}, [](const LooseEnd& end) { return end.point().x; });
    const Rect contents = sketch.bounds;
    const double centre = contents.centre().x;
    const std::vector<double> lanes =
        lanesPast(titleOf({}, header).size.width, throughHeader, centre, contents.size.width);

    double width = std::max(contents.size.width + (2 * margin), header.width);
    double jog = 0;
    for (std::size_t index = 0; index < lanes.size(); ++index) {
        width = std::max(width, 2 * (std::abs(lanes[index]) + margin));
        jog = std::max(jog, std::abs(centre + lanes[index] - throughHeader[index].point().x));
    }
    const double top = contents.corner.y - margin - (jog / 6) - header.height;
    const Rect box{{centre - (width / 2), top}, {width, contents.bottom() + margin - top}};

    for (std::size_t index = 0; index < lanes.size(); ++index) {
        const LooseEnd& end = throughHeader[index];
        end.extendTo({end.point().x, contents.corner.y - 4});
        end.extendTo({centre + lanes[index], top + header.height + 4});
        end.extendTo({centre + lanes[index], top});
    }
    for (const LooseEnd& end : others) {
        const double x = end.stroke->side == Side::Before ? box.corner.x : box.right();
        end.extendTo(direction == Direction::Down ? Point{end.point().x, box.bottom()} : Point{x, end.point().y});
    }
    sketch.bounds = box;
    sketch.moveTo(Rect::around({}, box.size).corner);
}

} // namespace tickfsm::layout
