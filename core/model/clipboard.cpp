#include "core/model/clipboard.hpp"

#include "core/base/text.hpp"
#include "core/expr/tokens.hpp"
#include "core/model/declarations.hpp"
#include "core/model/geometry.hpp"
#include "core/model/renaming.hpp"
#include "core/model/rule_edits.hpp"

#include <algorithm>
#include <ranges>
#include <set>

namespace tickfsm::model {
namespace {

using Names = std::set<std::string_view>;

xml::NewElement copyFor(const Chart& to, const Chart& from, const xml::Element& element) {
    return xml::copyOf(element, from.root().name->space, to.root().name->space);
}

/// Every word that could be the name of a variable, a query or an event.
void addMentions(const xml::Element& element, Names& mentioned) {
    if (element.startTag.empty()) {
        throw xml::NotEditable("part of it comes from an XML entity: copy it in a text editor");
    }
    for (const auto& [name, value] : element.attributes) {
        for (const expr::Token& token : expr::tokenize(holdsExpression(*name) ? std::string_view(value) : "")) {
            mentioned.insert(token.text);
        }
    }
    std::ranges::copy(descriptorsIn(element.value({"event"})), std::inserter(mentioned, mentioned.end()));
    for (const xml::ElementPtr& child : element.children) {
        addMentions(*child, mentioned);
    }
}

/// Those that `to` lacks, and that are `wanted`.
Chart withDeclarations(Chart to, const Chart& from, const auto& isWanted) {
    std::set<std::pair<bool, std::string>> known;
    for (const auto& [kind, name, element] : writtenDeclarationsOf(to)) {
        if (element != nullptr) {
            known.emplace(kind == NameKind::Event, name);
        }
    }
    for (const auto& [kind, name, element] : writtenDeclarationsOf(from)) {
        if (element != nullptr && isWanted(name) && known.emplace(kind == NameKind::Event, name).second) {
            const Added blank = declare(to, kind, name);
            const xml::NewElement whole = copyFor(to, from, *element);
            to = blank.chart.rewritten([&](xml::Draft& parent) {
                if (const std::size_t place = xml::indexOf(*parent, blank.key); place < parent->children.size()) {
                    parent.insert(place, whole);
                    parent.erase(place + 1);
                }
            });
        }
    }
    return to;
}

/// `Idle` becomes `Idle2`, and `Idle2` becomes `Idle3`.
NewNames namesFor(const Structure& pasted, const Structure& chart) {
    NewNames names;
    std::map<std::string, std::size_t> lastNumbers;
    std::set<std::string> given;
    for (const State& state : pasted.states()) {
        const std::string stem = state.name.substr(0, state.name.find_last_not_of("0123456789") + 1);
        std::string name = state.name;
        while (chart.stateNamed(name) != none ||
               (name != state.name && (pasted.stateNamed(name) != none || given.contains(name)))) {
            name = stem + std::to_string(++lastNumbers.try_emplace(stem, 1).first->second);
        }
        if (name != state.name) {
            given.insert(names[state.name] = name);
        }
    }
    return names;
}

/// Without what names a state that will not be there, and without variables that the chart has already.
Chart fitted(const Structure& pasted, const Structure& chart) {
    Names variables;
    for (const Declaration& declaration : writtenDeclarationsOf(chart.chart())) {
        variables.insert(declaration.kind <= NameKind::Query ? declaration.name : "");
    }
    const auto isMissing = [&](std::string_view name) {
        return pasted.stateNamed(name) == none && chart.stateNamed(name) == none;
    };
    std::vector<Key> unfit;
    for (const xml::Element* element : pasted.chart().all({Tag::Transition, Tag::Rule, Tag::Data})) {
        const Tag tag = pasted.chart().tagOf(*element);
        const auto namesMissing = [&](std::string_view attribute) {
            const std::string_view list = element->value({attribute});
            return isMissing(list) && std::ranges::any_of(splitWords(list), isMissing);
        };
        if (std::ranges::any_of(stateAttributesOf(tag), namesMissing) ||
            (tag == Tag::Data && variables.contains(trimmed(element->value({"id"}))))) {
            unfit.push_back(element->key);
        }
    }
    return remove(pasted, unfit);
}

/// The routes to states outside no longer fit.
Chart moved(const Structure& pasted, Point distance) {
    Placement placement;
    for (const xml::ElementPtr& element : pasted.chart().root().children) {
        if (const std::optional<Geometry> placed = geometryOf(pasted.chart(), *element)) {
            placement.boxes[element->key] = {placed->origin + distance, placed->box};
        }
    }
    for (const Transition& transition : pasted.transitions()) {
        if (transition.source == none || transition.target == none) {
            placement.routes[transition.element->key] = {};
        }
    }
    return place(pasted.chart(), placement);
}

/// A copy of one of the chart's own rules goes right after it, so that it has the same rivals. Others go first.
Chart withRules(const Chart& chart, const Structure& target, const Structure& original, const Structure& pasted) {
    const auto textOf = [](const xml::Element& rule) {
        return std::array{rule.value({"from"}), rule.value({"to"}), rule.value({"cond"}), rule.value({"verdict"})};
    };
    std::map<std::array<std::string_view, 4>, Key> existing;
    for (const Rule& rule : target.table().rules()) {
        existing.emplace(textOf(*rule.element), rule.element->key);
    }
    std::map<Key, Key> after;
    for (const Rule& rule : original.table().rules()) {
        const auto found = existing.find(textOf(*rule.element));
        after[rule.element->key] = found != existing.end() ? found->second : Key::None;
    }
    return pasted.table().rules().empty() ? chart : changeDelegate(chart, [&](xml::Draft& delegate) {
        std::size_t first = 0;
        for (const Rule& rule : pasted.table().rules()) {
            const Key before = after[rule.element->key];
            delegate.insert(before != Key::None ? xml::indexOf(*delegate, before) + 1 : first++,
                            copyFor(chart, pasted.chart(), *rule.element));
        }
    });
}

std::size_t depthOf(const Structure& structure) {
    std::vector<std::size_t> depths;
    for (const State& state : structure.states()) {
        depths.push_back(state.parent != none ? depths[state.parent] + 1 : 1);
    }
    return depths.empty() ? 0 : std::ranges::max(depths);
}

/// What is pasted into a parent that had no states starts where it did before.
Chart withInitial(const Chart& chart, const Structure& before, StateId parent, const Structure& pasted) {
    const std::string_view initial = pasted.chart().root().value({"initial"});
    const bool isWanted = !initial.empty() && before.childrenOf(parent).empty() &&
                          (parent == none || before.states()[parent].tag == Tag::State);
    return isWanted ? setAttribute(chart, before.elementOf(parent).key, {"initial"}, initial) : chart;
}

} // namespace

std::string copy(const Structure& structure, const std::vector<Key>& elements) {
    const Chart& chart = structure.chart();
    const std::vector<Key> outermost = structure.outermost(elements);
    std::vector<bool> isCopied(structure.states().size());
    Names mentioned;
    const Chart blank = Chart::blank();
    Chart copied = blank.rewritten(blank.root().key, [&](xml::Draft& root) {
        for (const Key key : outermost) {
            addMentions(*structure.find(key), mentioned);
            root.append(copyFor(blank, chart, *structure.find(key)));
            if (const StateId state = structure.stateOf(key); state != none) {
                std::fill(isCopied.begin() + state, isCopied.begin() + structure.states()[state].end, true);
            }
        }
    });
    std::vector<xml::NewElement> rules;
    for (const Rule& rule : structure.table().rules()) {
        if ((rule.from < isCopied.size() && isCopied[rule.from]) || (rule.to < isCopied.size() && isCopied[rule.to])) {
            addMentions(*rule.element, mentioned);
            rules.push_back(copyFor(blank, chart, *rule.element));
        }
    }
    if (!rules.empty()) {
        copied = changeDelegate(copied, [&](xml::Draft& delegate) {
            std::ranges::for_each(rules, [&](const xml::NewElement& rule) { delegate.append(rule); });
        });
    }
    // An initial value uses earlier variables only, so going backwards finds them all.
    const std::vector<const xml::Element*> variables = chart.all({Tag::Data});
    for (const xml::Element* variable : std::views::reverse(variables)) {
        if (mentioned.contains(trimmed(variable->value({"id"})))) {
            addMentions(*variable, mentioned);
        }
    }
    std::string text = withDeclarations(copied, chart, [&](std::string_view name) { return mentioned.contains(name); })
                           .bytes()
                           .value();
    if (!Chart::parse(text)) {
        throw xml::NotEditable("its text uses an XML entity: copy it in a text editor");
    }
    return text;
}

Result<Clip> readClip(std::string_view text) {
    // The text is UTF-8 by now, whatever the file that it was copied from declares.
    text = trimmed(withoutByteOrderMark(text));
    text.remove_prefix(text.starts_with("<?xml ") ? std::min(text.find('>'), text.size() - 1) + 1 : 0);
    return Chart::parse(text).and_then([](const Chart& chart) -> Result<Clip> {
        if (chart.root().leading.find("<!ENTITY") != std::string::npos) {
            return failure("it declares XML entities, which would be lost: open it as a file");
        }
        Clip clip{chart};
        std::optional<Rect> all;
        for (const xml::ElementPtr& element : chart.root().children) {
            clip.hasBoxes = clip.hasBoxes || isState(chart.tagOf(*element)) || chart.tagOf(*element) == Tag::Note;
            if (const std::optional<Geometry> placed = geometryOf(chart, *element)) {
                const Rect rect{placed->origin + placed->box.corner, placed->box.size};
                all = all.value_or(rect).united(rect);
            }
        }
        clip.bounds = all.value_or(Rect{});
        return clip;
    });
}

Pasted paste(const Structure& structure, const Clip& clip, StateId parent, Point centre) {
    const Structure original(clip.chart);
    const Structure renamed(renameStates(original, namesFor(original, structure)));
    const Structure pasted(moved(Structure(fitted(renamed, structure)), centre - clip.bounds.centre()));
    requireRoom(structure, parent, pasted.states().size(), depthOf(pasted));

    std::vector<Key> added;
    const Chart chart = structure.chart().rewritten(structure.elementOf(parent).key, [&](xml::Draft& holder) {
        std::pair<Tag, std::size_t> next{Tag::Other, 0};
        for (const xml::ElementPtr& element : pasted.chart().root().children) {
            if (const Tag tag = pasted.chart().tagOf(*element); pasted.has(element->key)) {
                const xml::NewElement copied = copyFor(structure.chart(), pasted.chart(), *element);
                if (const Tag kind = isState(tag) ? Tag::State : tag; kind != next.first) {
                    next = {kind, placeFor(structure.chart(), *holder, kind)};
                }
                holder.insert(next.second++, copied);
                added.push_back(copied.key);
            }
        }
    });
    if (added.empty()) {
        throw xml::NotEditable("what is pasted has no states, and no transitions to states that this chart has");
    }
    const Chart whole =
        withDeclarations(withRules(withInitial(chart, structure, parent, pasted), structure, original, pasted),
                         pasted.chart(), [](std::string_view) { return true; });
    return {clip.bounds == Rect{} ? whole : withEditorVersion(whole), added};
}

} // namespace tickfsm::model
