// The edits that need to know where things are. Each is one undo step, and selects what it adds.
#pragma once

#include "app/canvas/scene.hpp"
#include "core/model/nesting.hpp"

namespace tickfsm::app {

/// It comes with a transition from `source`, if that is given.
void addState(Scene& scene, BoxId parent, QPointF centre, Key source = Key::None,
              model::StateKind kind = model::StateKind::Plain);
void addNote(Scene& scene, QPointF centre);
/// With `Key::None` as its target, the transition is written in its source.
void connectStates(Scene& scene, Key source, Key target);

/// Moves the selection to free room in the parent, which is `none` for the top level.
void moveInto(Scene& scene, BoxId parent);
void groupSelection(Scene& scene);
void setCollapsed(Scene& scene, const std::vector<Key>& states, bool isCollapsed);

/// False if there is nothing to copy, or it cannot be.
bool copySelection(const Scene& scene);
/// At `centre`, or else in free room.
void pasteClipboard(Scene& scene, std::optional<QPointF> centre);
void duplicateSelection(Scene& scene);

/// A place in the parent, near the middle of it or of the view, with room for something of this size.
QPointF freePlace(const Scene& scene, BoxId parent, QSizeF size = toQt(model::defaultStateSize));
QPointF snapped(QPointF point);

} // namespace tickfsm::app
