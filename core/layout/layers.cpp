#include "core/layout/layers.hpp"

namespace tickfsm::layout {
namespace {

using Kind = Vertex::Kind;

std::vector<Neighbours> neighboursIn(const Component& component, const Nesting& nesting,
                                     const std::vector<Port>& ports) {
    std::vector<Neighbours> boxes(component.boxes.size());
    for (const std::uint32_t id : component.legs) {
        const Leg& leg = nesting.legs[id];
        if (leg.reachesBorder()) {
            Neighbours& box = boxes[nesting.placeInComponent[std::min(leg.from, leg.to)]];
            if (const std::uint32_t port = leg.from == none ? leg.fromPort : leg.toPort; port != none) {
                ++(ports[port].side == Side::Before ? box.before : box.after);
            } else {
                ++box.either;
            }
        } else if (!leg.isLoop()) {
            boxes[nesting.placeInComponent[leg.from]].successors.push_back(nesting.placeInComponent[leg.to]);
            boxes[nesting.placeInComponent[leg.to]].predecessors.push_back(nesting.placeInComponent[leg.from]);
        }
    }
    return boxes;
}

class Builder {
public:
    Builder(const Component& component, const Nesting& nesting, Ranking ranking, std::vector<Port>& ports)
        : nesting_(&nesting), ports_(&ports) {
        const std::size_t stretch = 1 + (2000 / (nesting.legs.size() + 1)); // A small graph can afford long legs.
        const std::vector<std::uint32_t> ranks = rank(neighboursIn(component, nesting, ports), ranking, stretch);
        const std::uint32_t lastRow = (2 * std::ranges::max(ranks)) + 4;
        layers_.rows.resize(lastRow + 1);
        layers_.segments.resize(lastRow + 1);
        for (std::size_t index = 0; index < ranks.size(); ++index) {
            add(Kind::Box, component.boxes[index], (2 * ranks[index]) + 2);
        }
        before_ = add(Kind::Outside, none, 0);
        after_ = add(Kind::Outside, none, lastRow);
        for (const std::uint32_t leg : component.legs) {
            if (!nesting.legs[leg].isLoop()) {
                addChain(leg);
            }
        }
    }

    Layers take() { return std::move(layers_); }

private:
    [[nodiscard]] std::uint32_t rowOf(std::uint32_t vertex) const { return layers_.vertices[vertex].row; }

    std::uint32_t add(Kind kind, std::uint32_t item, std::uint32_t row) {
        layers_.vertices.push_back({kind, item, row, nextId(layers_.rows[row])});
        layers_.rows[row].push_back(nextId(layers_.vertices) - 1);
        return layers_.rows[row].back();
    }

    [[nodiscard]] Segment::End endAt(std::uint32_t box, std::uint32_t port, std::uint32_t otherBox) const {
        if (box != none) {
            return {nesting_->placeInComponent[box], port};
        }
        // An arrow that ends on the border takes the shorter way there.
        const bool isBefore = port != none ? (*ports_)[port].side == Side::Before
                                           : 2 * rowOf(nesting_->placeInComponent[otherBox]) < rowOf(after_);
        return {isBefore ? before_ : after_, port};
    }

    void connect(Segment::End upper, Segment::End lower) {
        if (rowOf(upper.vertex) > rowOf(lower.vertex)) {
            std::swap(upper, lower);
        }
        for (const auto& [end, side] : {std::pair(upper, Side::After), std::pair(lower, Side::Before)}) {
            const Kind kind = layers_.vertices[end.vertex].kind;
            if (kind == Kind::Outside && end.port == none) {
                return; // Nothing out there cares where it ends.
            }
            if (kind == Kind::Box && end.port != none) {
                (*ports_)[end.port].side = side;
            }
        }
        layers_.segments[rowOf(upper.vertex)].push_back({upper, lower});
    }

    void addChain(std::uint32_t id) {
        const Leg& leg = nesting_->legs[id];
        const Segment::End from = endAt(leg.from, leg.fromPort, leg.to);
        const Segment::End to = endAt(leg.to, leg.toPort, leg.from);
        const std::uint32_t fromRow = rowOf(from.vertex);
        const std::uint32_t toRow = rowOf(to.vertex);
        const std::uint32_t first = nextId(layers_.vertices);
        if (fromRow == toRow) {
            add(Kind::Turn, id, fromRow + 1);
        }
        const std::uint32_t labelRow = leg.hasLabel ? ((fromRow + toRow - 1) / 2) | 1U : none;
        for (std::uint32_t step = 1; step < std::max(fromRow, toRow) - std::min(fromRow, toRow); ++step) {
            const std::uint32_t row = fromRow < toRow ? fromRow + step : fromRow - step;
            add(row == labelRow ? Kind::Label : Kind::Lane, id, row);
        }
        const std::uint32_t last = nextId(layers_.vertices) - 1;
        connect(from, {first});
        for (std::uint32_t vertex = first; vertex < last; ++vertex) {
            connect({vertex}, {vertex + 1});
        }
        connect({last}, to);
        layers_.chains.push_back({id, from, first, last, to});
    }

    const Nesting* nesting_;
    std::vector<Port>* ports_;
    Layers layers_;
    std::uint32_t before_ = none;
    std::uint32_t after_ = none;
};

} // namespace

Layers layersOf(const Component& component, const Nesting& nesting, Ranking ranking, std::vector<Port>& ports) {
    return Builder(component, nesting, ranking, ports).take();
}

} // namespace tickfsm::layout
