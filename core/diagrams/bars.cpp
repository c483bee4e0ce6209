#include "core/diagrams/resolving.hpp"
#include "core/diagrams/scanner.hpp"

#include <fmt/core.h>

#include <map>
#include <set>

namespace tickfsm::diagrams {
namespace {

using Kind = Node::Kind;
using Nodes = std::vector<NodeId>;

class Bars {
public:
    Bars(Sketch& sketch, UniqueNames& names)
        : sketch_(&sketch), names_(&names), outgoing_(sketch.arrowsFrom()), incoming_(sketch.arrowsTo()),
          stepsLeft_(1'000'000 + (20 * sketch.arrows.size())) {}

    void resolve() {
        Nodes bars;
        for (NodeId id = top; id < sketch_->nodes.size(); ++id) {
            if (node(id).kind == Kind::Bar) {
                bars.push_back(id);
            }
        }
        for (const auto step : {&Bars::makeRegions, &Bars::join, &Bars::dissolve}) {
            for (const NodeId bar : bars) {
                (this->*step)(bar);
            }
        }
    }

private:
    [[nodiscard]] Node& node(NodeId id) const { return sketch_->nodes[id]; }
    [[nodiscard]] Arrow& arrow(ArrowId id) const { return sketch_->arrows[id]; }

    /// Bars that lead to one another would otherwise take quadratic time and memory.
    void spend(std::size_t steps, NodeId bar) {
        if (steps > stepsLeft_) {
            refuse(node(bar).position, "the forks and joins are tangled past the limit: draw their regions with --");
        }
        stepsLeft_ -= steps;
    }

    /// Empty unless every arrow out of the bar is plain.
    [[nodiscard]] Nodes targetsOf(NodeId bar) const {
        Nodes targets;
        for (const ArrowId id : outgoing_[bar]) {
            if (!arrow(id).label.empty() || arrow(id).to.empty()) {
                return {};
            }
            targets.insert(targets.end(), arrow(id).to.begin(), arrow(id).to.end());
        }
        return targets;
    }

    [[nodiscard]] bool canBeActiveTogether(const Nodes& states) const {
        std::map<NodeId, NodeId> childOnTheWay;
        for (NodeId child : states) {
            for (; child != top; child = node(child).parent) {
                const auto [entry, isNew] = childOnTheWay.try_emplace(node(child).parent, child);
                if (entry->second != child && node(entry->first).kind != Kind::Parallel) {
                    return false;
                }
            }
        }
        return true;
    }

    /// What can be reached from the head without passing the join, or leaving the head's parent.
    std::set<NodeId> reachedFrom(NodeId head, NodeId fork, const std::set<NodeId>& heads) {
        std::set<NodeId> reached{head};
        std::map<NodeId, std::size_t> arrivals;
        for (Nodes open{head}; !open.empty();) {
            const NodeId from = open.back();
            open.pop_back();
            spend(outgoing_[from].size(), fork);
            for (const ArrowId id : outgoing_[from]) {
                const NodeId next = arrow(id).to.empty() ? from : arrow(id).to.front();
                const NodeId sibling = sketch_->childToward(node(head).parent, next);
                const bool waits = node(next).kind == Kind::Bar && ++arrivals[next] < incoming_[next].size();
                const bool staysOut = sibling == none || next == fork || (sibling != head && heads.contains(sibling)) ||
                                      node(sibling).kind == Kind::Final || node(sibling).isHistory();
                if (!waits && !staysOut && reached.insert(next).second) {
                    open.push_back(next);
                }
            }
        }
        return reached;
    }

    /// The head's siblings to which there is no way but through it.
    Nodes branchFrom(NodeId head, NodeId fork, const std::set<NodeId>& heads) {
        const NodeId parent = node(head).parent;
        std::set<NodeId> reached = reachedFrom(head, fork, heads);
        const auto comesFromOutside = [&](ArrowId id) {
            const NodeId from = arrow(id).from;
            return !reached.contains(from) && !reached.contains(sketch_->childToward(parent, from));
        };
        const auto isShared = [&](NodeId state) {
            spend(incoming_[state].size(), fork);
            return state != head && std::ranges::any_of(incoming_[state], comesFromOutside);
        };
        while (std::erase_if(reached, isShared) > 0) {
        }
        Nodes members;
        for (const NodeId state : reached) {
            members.push_back(sketch_->childToward(parent, state));
        }
        return members;
    }

    /// Branches that are drawn side by side in one parent get a parallel, which takes the fork's name.
    void makeRegions(NodeId fork) {
        const Nodes targets = targetsOf(fork);
        const std::set heads(targets.begin(), targets.end());
        const auto canLead = [&](NodeId head) {
            const Kind kind = node(head).kind;
            return node(head).parent == node(targets.front()).parent && head != fork && !node(head).isHistory() &&
                   kind != Kind::Final && (kind != Kind::Bar || incoming_[head].size() == 1);
        };
        if (heads.size() < 2 || heads.size() < targets.size() || canBeActiveTogether(targets) ||
            !std::ranges::all_of(heads, canLead)) {
            return;
        }
        std::vector<Nodes> branches;
        for (const NodeId head : targets) {
            branches.push_back(branchFrom(head, fork, heads));
        }
        const std::string name = node(fork).id;
        node(fork).id = names_->take(name + "_bar");
        const NodeId parallel = sketch_->add(Node{.kind = Kind::Parallel,
                                                  .id = name,
                                                  .parent = node(targets.front()).parent,
                                                  .position = node(fork).position});
        for (std::uint32_t index = 0; index < branches.size(); ++index) {
            const NodeId region = addRegion(*sketch_, *names_, parallel, index, branches[index]);
            if (node(targets[index]).kind != Kind::Bar) { // That will go.
                node(region).onward = sketch_->add(Arrow{.to = {targets[index]}, .position = node(fork).position});
            }
        }
    }

    /// The parallel in whose different regions the arrows into the bar start, or `none`.
    [[nodiscard]] NodeId parallelBefore(NodeId bar) const {
        NodeId common = arrow(incoming_[bar].front()).from;
        for (const ArrowId id : incoming_[bar]) {
            while (common != top && !sketch_->isInside(arrow(id).from, common)) {
                common = node(common).parent;
            }
        }
        const auto isInRegion = [&](ArrowId id) {
            const NodeId region = sketch_->childToward(common, arrow(id).from);
            return region != arrow(id).from && node(region).kind == Kind::State;
        };
        return node(common).kind == Kind::Parallel && std::ranges::all_of(incoming_[bar], isInRegion) ? common : none;
    }

    void join(NodeId bar) {
        if (incoming_[bar].size() < 2) {
            return;
        }
        const Position position = node(bar).position;
        const NodeId parallel = parallelBefore(bar);
        if (parallel == none) {
            if (outgoing_[bar].size() < 2) {
                sketch_->warn(
                    position,
                    fmt::format(
                        "the states before the join {} are not in regions side by side, so any one of them passes it",
                        excerpt(node(bar).id)));
            }
            return;
        }
        std::map<NodeId, NodeId> arrivals;
        std::string guard;
        for (const ArrowId id : incoming_[bar]) {
            const NodeId region = sketch_->childToward(parallel, arrow(id).from);
            if (!arrivals.contains(region)) {
                const std::string name = names_->take(nameFromProse(node(region).id) + "_joined");
                arrivals[region] =
                    sketch_->add(Node{.kind = Kind::Final, .id = name, .parent = region, .position = position});
                guard += fmt::format("{}In('{}')", guard.empty() ? "" : " && ", name);
            }
            arrow(id).to = {arrivals[region]};
        }
        if (sketch_->isInside(bar, parallel)) {
            node(bar).parent = sketch_->roomAround(parallel);
        }
        incoming_[bar] = {sketch_->add(Arrow{parallel, {bar}, '[' + guard + ']', position})};
    }

    /// A bar that cannot be passed at once stays as a state.
    void dissolve(NodeId bar) {
        node(bar).kind = Kind::Choice;
        const Nodes targets = targetsOf(bar);
        if (targets.empty() || !canBeActiveTogether(targets)) {
            if (outgoing_[bar].size() > 1) {
                sketch_->warn(node(bar).position, fmt::format("the arrows from the fork {} have labels or do not lead "
                                                              "to separate branches, so it takes one at a time",
                                                              excerpt(node(bar).id)));
            }
            return;
        }
        std::ranges::for_each(outgoing_[bar], [this](ArrowId id) { arrow(id).from = none; });
        const auto isBar = [&](NodeId target) { return target == bar || node(target).kind == Kind::Bar; };
        const auto hasOtherTargets = [this](ArrowId id) { return arrow(id).to.size() > 1; };
        if (incoming_[bar].empty() || std::ranges::any_of(targets, isBar) ||
            std::ranges::any_of(incoming_[bar], hasOtherTargets)) {
            Arrow& kept = arrow(outgoing_[bar].front());
            kept.from = bar;
            kept.to = targets;
            for (const NodeId target : targets) {
                if (isBar(target)) {
                    incoming_[target].push_back(outgoing_[bar].front());
                }
            }
            return;
        }
        spend(incoming_[bar].size() * targets.size(), bar);
        std::ranges::for_each(incoming_[bar], [&](ArrowId id) { arrow(id).to = targets; });
        node(bar).kind = Kind::Gone;
    }

    Sketch* sketch_;
    UniqueNames* names_;
    // These know only the nodes that were drawn.
    std::vector<std::vector<ArrowId>> outgoing_;
    std::vector<std::vector<ArrowId>> incoming_;
    std::size_t stepsLeft_;
};

} // namespace

void resolveBars(Sketch& sketch, UniqueNames& names) {
    Bars(sketch, names).resolve();
}

} // namespace tickfsm::diagrams
