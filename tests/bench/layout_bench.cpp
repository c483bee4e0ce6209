// The layout beside Graphviz's `dot`, which is given the same boxes and labels, and judged by the same count.
// Its arguments are folders of charts.
#include "core/base/text.hpp"
#include "core/layout/tidy.hpp"
#include "tests/support/charts.hpp"
#include "tests/support/flaws.hpp"
#include "tests/support/random_graph.hpp"
#include "tests/support/workspace.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <chrono>

#include <set>
#include <sstream>

namespace {

using namespace tickfsm;
using layout::Graph;
using test::Picture;

std::string blank(Size size) {
    return fmt::format("<<table border='0' fixedsize='true' width='{:.0f}' height='{:.0f}' cellpadding='0' "
                       "cellspacing='0'><tr><td></td></tr></table>>",
                       size.width, size.height);
}

/// A parent is a cluster. `dot` cannot end an edge on one, so the edge goes to a point inside and is cut at the border.
/// Without `newrank` it fails on some nested graphs.
std::string dotTextOf(const Graph& graph, std::string_view direction) {
    std::vector<std::string> insides(graph.boxes.size());
    std::string top;
    std::set<std::size_t> ends;
    for (const Graph::Arrow& arrow : graph.arrows) {
        ends.insert({arrow.from, arrow.to});
    }
    for (std::size_t id = graph.boxes.size(); id-- > 0;) {
        const Graph::Box& box = graph.boxes[id];
        const std::string point = ends.contains(id) ? fmt::format("n{} [shape=point width=0.01];", id) : "";
        (box.parent == none ? top : insides[box.parent])
            .insert(0, insides[id].empty()
                           ? fmt::format("n{} [width={} height={}];\n", id, box.size.width / 72, box.size.height / 72)
                           : fmt::format("subgraph cluster{} {{label={}; {}\n{}}}\n", id, blank(box.size), point,
                                         insides[id]));
    }
    for (std::size_t id = 0; const auto& [from, to, label] : graph.arrows) {
        top += fmt::format("n{} -> n{} [id={} {} {} {}];\n", from, to, id++,
                           label.width > 0 ? "label=" + blank(label) : "",
                           insides[from].empty() ? "" : fmt::format("ltail=cluster{}", from),
                           insides[to].empty() ? "" : fmt::format("lhead=cluster{}", to));
    }
    return fmt::format("digraph {{rankdir={}; compound=true; newrank=true; node [shape=box fixedsize=true label=\"\"];"
                       "edge [dir=none];\n{}}}",
                       direction, top);
}

/// In `dot`, y grows upwards.
std::vector<Point> pointsIn(const nlohmann::json& text) {
    std::istringstream numbers(replaceAll(text.get<std::string>(), ",", " "));
    std::vector<Point> points;
    for (Point point; numbers >> point.x >> point.y;) {
        points.push_back({point.x, -point.y});
    }
    return points;
}

/// Nothing if `dot` fails, takes over a minute or leaves an edge out.
std::optional<Picture> drawnByDot(const Graph& graph, std::string_view direction) {
    const test::Workspace workspace;
    workspace.write("graph.dot", dotTextOf(graph, direction));
    const auto json = nlohmann::json::parse(workspace.run("timeout 60 dot -Tjson0 graph.dot").out, nullptr, false);
    if (json.is_discarded()) {
        return std::nullopt;
    }
    Picture picture{std::vector<Rect>(graph.boxes.size()), std::vector<std::vector<Point>>(graph.arrows.size()),
                    std::vector<Point>(graph.arrows.size())};
    for (const auto& object : json["objects"]) {
        const std::string name = object["name"];
        const std::size_t id = std::stoul(name.substr(name.find_first_of("0123456789")));
        if (name.starts_with("cluster") && object.contains("bb")) {
            picture.boxes[id] = Rect::between(pointsIn(object["bb"])[0], pointsIn(object["bb"])[1]);
        } else if (object.value("shape", "") == "box") {
            picture.boxes[id] = Rect::around(pointsIn(object["pos"])[0], graph.boxes[id].size);
        }
    }
    for (const auto& edge : json.value("edges", nlohmann::json::array())) {
        if (!edge.contains("pos")) {
            return std::nullopt;
        }
        const std::size_t id = std::stoul(edge["id"].get<std::string>());
        const std::vector<Point>& curve = picture.curves[id] = pointsIn(edge["pos"]);
        picture.labels[id] = edge.contains("lp") ? pointsIn(edge["lp"])[0]
                                                 : (curve[curve.size() / 2] + curve[(curve.size() - 1) / 2]) * 0.5;
    }
    return picture;
}

std::vector<std::pair<std::string, Graph>> graphsIn(const std::vector<std::string>& folders) {
    std::vector<std::pair<std::string, Graph>> graphs;
    for (const std::string& folder : folders) {
        for (const auto& file : std::set<std::filesystem::path>(std::filesystem::directory_iterator(folder), {})) {
            if (file.extension() == ".scxml") {
                graphs.emplace_back(file.stem().string(),
                                    layout::graphOf(model::Structure(test::chartOf(test::contentsOf(file)))));
            }
        }
    }
    std::erase_if(graphs, [](const auto& named) { return named.second.boxes.empty(); });
    return graphs;
}

std::vector<std::pair<std::string_view, double>> figuresOf(const Graph& graph, const Picture& picture) {
    const test::Flaws flaws = test::flawsOf(graph, picture);
    const Size size = test::boundsOf(graph, picture).size;
    return {{"Crossings", flaws.crossings},
            {"Edges through boxes", flaws.edgesThroughBoxes},
            {"Edges through titles", flaws.edgesThroughTitles},
            {"Edges through labels", flaws.edgesThroughLabels},
            {"Edges on edges", flaws.edgesOnEdges},
            {"Ends off their box", flaws.looseEnds},
            {"Labels on boxes", flaws.labelsOnBoxes},
            {"Labels on labels", flaws.labelsOnLabels},
            {"Gates on gates", flaws.gatesOnGates},
            {"Area, megapixels", size.width * size.height / 1e6},
            {"Mean zoom to fit 900 x 600, %", 100 * std::min({1.0, 900 / size.width, 600 / size.height})}};
}

void compareQuality(const std::vector<std::string>& folders) {
    const auto graphs = graphsIn(folders);
    std::vector<std::pair<std::string_view, std::array<double, 3>>> totals;
    int compared = 0;
    int better = 0;
    int worse = 0;
    for (const auto& [name, graph] : graphs) {
        const std::array pictures{std::optional(test::pictureOf(*layout::layOut(graph))), drawnByDot(graph, "TB"),
                                  drawnByDot(graph, "LR")};
        if (!pictures[1] || !pictures[2]) {
            fmt::print("dot cannot draw {}\n", name);
            continue;
        }
        ++compared;
        const auto crossingsIn = [&](std::size_t column) { return test::flawsOf(graph, *pictures[column]).crossings; };
        const int lead = std::min(crossingsIn(1), crossingsIn(2)) - crossingsIn(0);
        better += static_cast<int>(lead > 0);
        worse += static_cast<int>(lead < 0);
        for (std::size_t column = 0; column < pictures.size(); ++column) {
            const auto figures = figuresOf(graph, *pictures[column]);
            totals.resize(figures.size());
            for (std::size_t row = 0; row < figures.size(); ++row) {
                totals[row].first = figures[row].first;
                totals[row].second[column] += figures[row].second;
            }
        }
    }
    fmt::print("| {} charts | TickFSM | dot, top down | dot, left to right |\n|---|--:|--:|--:|\n", compared);
    for (const auto& [name, sums] : totals) {
        const int count = name.starts_with("Mean") ? compared : 1;
        fmt::print("| {} | {:.0f} | {:.0f} | {:.0f} |\n", name, sums[0] / count, sums[1] / count, sums[2] / count);
    }
    fmt::print("\nFewer crossings than dot's better direction in {} charts, and more in {}.\n", better, worse);
}

std::string secondsFor(const auto& draw) {
    const auto start = std::chrono::steady_clock::now();
    const bool isDrawn = draw().has_value();
    const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
    return fmt::format("{}{:.2f}", isDrawn ? "" : "failed after ", time.count());
}

void compareSpeed() {
    fmt::print("\n| Seconds | dot, 100 states | 100 | 1,000 | 10,000 |\n|---|--:|--:|--:|--:|\n");
    for (const std::uint32_t boxesPerParent : {0U, 10U}) {
        for (const std::uint32_t reach : {5U, 0U}) {
            const auto graphWith = [&](std::uint32_t boxes) {
                test::Dice dice(1);
                return test::randomGraph(dice, {boxes, 3 * boxes, boxesPerParent, reach});
            };
            fmt::print("| {}, targets {} | {} |", boxesPerParent > 0 ? "Nested" : "Flat",
                       reach > 0 ? "nearby" : "anywhere", secondsFor([&] { return drawnByDot(graphWith(100), "TB"); }));
            for (const std::uint32_t boxes : {100U, 1'000U, 10'000U}) {
                fmt::print(" {} |", secondsFor([graph = graphWith(boxes)] { return layout::layOut(graph); }));
            }
            fmt::print("\n");
        }
    }
}

} // namespace

int main(int count, char** arguments) {
    compareQuality({arguments + 1, arguments + count});
    compareSpeed();
}
