#include "core/layout/ordering.hpp"

#include <random>

namespace tickfsm::layout {
namespace {

using Kind = Vertex::Kind;

/// By merge sort.
std::size_t inversionsIn(std::vector<double> values) {
    std::size_t count = 0;
    std::vector<double> merged(values.size());
    for (std::size_t run = 1; run < values.size(); run *= 2, values.swap(merged)) {
        for (std::size_t start = 0; start < values.size(); start += 2 * run) {
            const std::size_t middle = std::min(start + run, values.size());
            const std::size_t end = std::min(middle + run, values.size());
            for (std::size_t left = start, right = middle, out = start; out < end; ++out) {
                const bool takesRight = left == middle || (right < end && values[right] < values[left]);
                count += takesRight ? middle - left : 0;
                merged[out] = values[takesRight ? right++ : left++];
            }
        }
    }
    return count;
}

class Orderer {
public:
    Orderer(Layers& layers, std::vector<Port>& ports, Pace& pace) : layers_(&layers), ports_(&ports), pace_(&pace) {}

    void run(std::size_t shuffles) {
        auto best = layers_->rows;
        std::size_t fewest = crossings();
        std::minstd_rand random; // NOLINT(bugprone-random-generator-seed): the same graph gives the same drawing.
        for (std::size_t attempt = 0; attempt <= shuffles && fewest > 0; ++attempt) {
            if (attempt > 0) {
                shuffle(random);
            }
            for (std::size_t turn = 0; turn < 4 && fewest > 0; ++turn) {
                sweep((turn + attempt) % 2 == 0 ? Side::Before : Side::After);
                if (shuffles > 0 && turn > 0) {
                    swapNeighbours();
                }
                if (const std::size_t count = crossings(); count < fewest) {
                    fewest = count;
                    best = layers_->rows;
                }
            }
        }
        layers_->rows = std::move(best);
        for (std::size_t row = 0; row < layers_->rows.size(); ++row) {
            renumber(row);
        }
        for (const Chain& chain : layers_->chains) {
            wish(chain.from, chain.first);
            wish(chain.to, chain.last);
        }
    }

private:
    [[nodiscard]] double placeOf(Segment::End end) const {
        const Vertex& vertex = layers_->vertices[end.vertex];
        if (end.port == none) {
            return vertex.place + 0.5;
        }
        return vertex.place + (vertex.kind == Kind::Box ? (*ports_)[end.port].inside : (*ports_)[end.port].outside);
    }

    void wish(Segment::End end, std::uint32_t next) {
        if (end.port != none) {
            const Vertex& vertex = layers_->vertices[next];
            Port& port = (*ports_)[end.port];
            (layers_->vertices[end.vertex].kind == Kind::Box ? port.outside : port.inside) =
                (vertex.place + 0.5) / nextId(layers_->rows[vertex.row]);
        }
    }

    void renumber(std::size_t row) {
        for (std::uint32_t place = 0; const std::uint32_t vertex : layers_->rows[row]) {
            layers_->vertices[vertex].place = place++;
        }
        pace_->spend(layers_->rows[row].size());
    }

    void shuffle(std::minstd_rand& random) {
        for (std::size_t row = 0; row < layers_->rows.size(); ++row) {
            std::vector<std::uint32_t>& vertices = layers_->rows[row];
            for (std::size_t index = 1; index < vertices.size(); ++index) {
                std::swap(vertices[index], vertices[random() % (index + 1)]);
            }
            renumber(row);
        }
    }

    [[nodiscard]] std::size_t crossings() const {
        std::size_t count = 0;
        std::vector<std::pair<double, double>> places;
        for (const std::vector<Segment>& segments : layers_->segments) {
            places.clear();
            for (const Segment& segment : segments) {
                places.emplace_back(placeOf(segment.upper), placeOf(segment.lower));
            }
            std::ranges::sort(places);
            std::vector<double> lowers(places.size());
            std::ranges::transform(places, lowers.begin(), [](auto pair) { return pair.second; });
            count += inversionsIn(std::move(lowers));
            pace_->spend(places.size());
        }
        return count;
    }

    /// Calls `visit` with the place of a vertex in the row, and that of a neighbour on the given side.
    void forEachNeighbour(std::size_t row, Side side, auto visit) const {
        const bool isBefore = side == Side::Before;
        for (const Segment& segment : layers_->segments[isBefore ? row - 1 : row]) {
            visit(layers_->vertices[(isBefore ? segment.lower : segment.upper).vertex].place,
                  placeOf(isBefore ? segment.upper : segment.lower));
        }
    }

    /// Sorts each row in turn by the mean place of its neighbours on one side. Those with none stay where they are.
    void sweep(Side from) {
        const std::size_t last = layers_->rows.size() - 1;
        for (std::size_t step = 1; step < last; ++step) {
            const std::size_t row = from == Side::Before ? step : last - step;
            std::vector<std::uint32_t>& vertices = layers_->rows[row];
            std::vector<std::pair<double, double>> sums(vertices.size());
            forEachNeighbour(row, from, [&sums](std::uint32_t place, double other) {
                sums[place] = {sums[place].first + other, sums[place].second + 1};
            });
            std::vector<std::tuple<double, std::size_t, std::uint32_t>> moving;
            moving.reserve(vertices.size());
            for (std::size_t place = 0; place < vertices.size(); ++place) {
                if (const auto [sum, count] = sums[place]; count > 0) {
                    moving.emplace_back(sum / count, place, vertices[place]);
                }
            }
            std::ranges::sort(moving);
            for (std::size_t place = 0, next = 0; place < vertices.size(); ++place) {
                vertices[place] = sums[place].second > 0 ? std::get<2>(moving[next++]) : vertices[place];
            }
            renumber(row);
        }
    }

    /// Moves each vertex towards the start of its row for as long as that saves crossings.
    void swapNeighbours() {
        for (std::size_t row = 1; row + 1 < layers_->rows.size(); ++row) {
            std::vector<std::uint32_t>& vertices = layers_->rows[row];
            std::vector<std::vector<double>> before(vertices.size());
            std::vector<std::vector<double>> after(vertices.size());
            forEachNeighbour(row, Side::Before, [&](auto place, double other) { before[place].push_back(other); });
            forEachNeighbour(row, Side::After, [&](auto place, double other) { after[place].push_back(other); });
            const auto gain = [&](std::uint32_t left, std::uint32_t right) {
                const std::uint32_t one = layers_->vertices[left].place;
                const std::uint32_t other = layers_->vertices[right].place;
                pace_->spend((before[one].size() * before[other].size()) + (after[one].size() * after[other].size()));
                return gainOfSwap(before[one], before[other]) + gainOfSwap(after[one], after[other]);
            };
            for (std::size_t start = 1; start < vertices.size(); ++start) {
                for (std::size_t at = start; at > 0 && gain(vertices[at - 1], vertices[at]) > 0; --at) {
                    std::swap(vertices[at - 1], vertices[at]);
                }
            }
            renumber(row);
        }
    }

    static int gainOfSwap(const std::vector<double>& lefts, const std::vector<double>& rights) {
        int gain = 0;
        for (const double left : lefts) {
            for (const double right : rights) {
                gain += static_cast<int>(left > right) - static_cast<int>(left < right);
            }
        }
        return gain;
    }

    Layers* layers_;
    std::vector<Port>* ports_;
    Pace* pace_;
};

} // namespace

void reduceCrossings(Layers& layers, std::vector<Port>& ports, std::size_t shuffles, Pace& pace) {
    Orderer(layers, ports, pace).run(shuffles);
}

} // namespace tickfsm::layout
