// The text on boxes and edges, and the room that it needs. Sizes are at a zoom of 100%.
#pragma once

#include "core/base/plane.hpp"
#include "core/layout/boxes.hpp"

#include <functional>
#include <string>
#include <vector>

namespace tickfsm::layout {

inline constexpr double headerHeight = 40;
inline constexpr double lineHeight = 17;
inline constexpr double padding = 12;

enum class Font : std::uint8_t { Name, Event, Code, Note };
using TextWidth = std::function<double(Font, const std::string&)>;

/// A little more than the window's fonts need. It is the same on every machine, and so is the layout.
double estimatedWidth(Font font, const std::string& text);

struct BoxCaption {
    /// A state's actions and its transitions that lead nowhere, or a note's text.
    struct Line {
        std::string text;
        Key transition = Key::None;
        /// Whose action it is: `<onentry>` or the like, or the transition's.
        model::Tag owner = model::Tag::Transition;
    };

    /// Empty for a note.
    std::string name{};
    std::vector<Line> lines{};
    Size size{};

    /// Leaves out lines, and works out the height again.
    void shorten(std::size_t mostLines);
};

struct EdgeCaption {
    /// Its priority where the order matters, its events, its timeout and its chance.
    std::string trigger{};
    std::vector<std::string> lines{};
    bool isTick = false;
    Size size{};

    void measure(const TextWidth& width);
};

class Captions {
public:
    Captions(const model::Structure& structure, TextWidth width)
        : structure_(&structure), boxes_(structure), width_(std::move(width)) {}

    [[nodiscard]] BoxCaption ofBox(BoxId box);
    /// Quick for the transitions of one state in a row.
    [[nodiscard]] EdgeCaption ofEdge(TransitionId transition);

private:
    /// What depends on all the transitions of one state.
    struct Rivalry {
        /// Such as "2. ", if the order matters.
        std::string priority{};
        /// Of its draw. NaN unless all the weights are constant.
        double share = 0;
    };

    const Rivalry& rivalryOf(TransitionId transition);
    std::string triggerOf(TransitionId transition);
    void addInnerTransition(BoxCaption& caption, TransitionId transition);

    const model::Structure* structure_;
    Boxes boxes_;
    TextWidth width_;
    std::unordered_map<TransitionId, Rivalry> rivalries_;
};

/// The rule whose actions an edge shows: the one that decides it where no condition holds. Null if there is none.
const model::Rule* shownRule(const model::Structure& structure, const model::Transition& transition);
/// Where the table might redirect the transition to, or `none`.
StateId detourOf(const model::Structure& structure, const model::Transition& transition);
/// Whether it is put to the delegate.
bool hasGate(const model::Structure& structure, const model::Transition& transition);

} // namespace tickfsm::layout
