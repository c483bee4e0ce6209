#include "app/canvas/inline_editor.hpp"

#include "app/widgets/theme.hpp"

namespace tickfsm::app {

InlineEditor::InlineEditor(Scene& scene, QWidget* canvas)
    : ChartField(scene.document(), tr("Name or label"), canvas), scene_(&scene) {
    setProperty("role", "inline");
    setAlignment(Qt::AlignCenter);
    hide();
    connect(this, &Field::finished, this, &InlineEditor::stop);
    connect(this, &Field::left, this, &InlineEditor::stop);
    connect(this, &QLineEdit::textEdited, this, &InlineEditor::follow);
    connect(scene_, &Scene::changed, this, &InlineEditor::follow);
}

void InlineEditor::edit(const Hit& hit, bool isNew) {
    const model::Structure& structure = scene_->document().structure();
    if (!structure.has(hit.key)) {
        return;
    }
    scene_->reveal(hit.key);
    hit_ = hit;
    const bool isActions = hit.part == Hit::Part::Actions;
    bind(isActions ? property::blockActions(hit.key, hit.block) : property::mainText(structure, hit.key));
    setAmends(isNew);
    const bool isName = !isActions && structure.stateOf(hit.key) != none;
    if (isName) {
        setFont(textFont(15, QFont::DemiBold));
    }
    setPlaceholderText(structure.transitionOf(hit.key) != none ? tr("event [condition] / action()") : QString());
    follow();
    show();
    setFocus();
    selectAll();
}

QRectF InlineEditor::place() const {
    const Node* node = scene_->diagram().node(hit_.key);
    if (node == nullptr || node->key != hit_.key) {
        return scene_->diagram().placeOf(hit_.key);
    }
    const auto line = std::ranges::find(node->caption.lines, hit_.block, &layout::BoxCaption::Line::owner);
    return hit_.part == Hit::Part::Actions
               ? node->lineRect(static_cast<std::size_t>(line - node->caption.lines.begin()))
               : node->nameRect();
}

void InlineEditor::follow() {
    if (place().isNull()) {
        stop();
        return;
    }
    const QRectF area = scene_->camera().toView(place());
    const bool isName = hit_.part != Hit::Part::Actions && scene_->document().structure().stateOf(hit_.key) != none;
    const int least =
        isName ? std::clamp(qRound(area.width()) - 16, 120, 320) : std::max(qRound(area.width()) + 16, 220);
    const QRect canvas = parentWidget()->rect();
    resize(std::min(std::max(fontMetrics().horizontalAdvance(text()) + 40, least), canvas.width()),
           isName ? 32 : std::max(32, qRound(area.height()) + 8));
    const QPoint corner = centredOn(area.center(), size()).topLeft().toPoint();
    move(std::clamp(corner.x(), 0, canvas.width() - width()), corner.y());
}

void InlineEditor::stop() {
    if (std::exchange(hit_, {}) == Hit{}) {
        return;
    }
    setModified(false);
    if (hasFocus()) {
        parentWidget()->setFocus();
    }
    hide();
    bind({});
}

} // namespace tickfsm::app
