#include "app/canvas/inline_editor.hpp"

#include "app/document/qt_text.hpp"
#include "app/document/typed_edits.hpp"
#include "app/widgets/theme.hpp"

namespace tickfsm::app {

InlineEditor::InlineEditor(Scene& scene, QWidget* canvas)
    : Field(tr("Name or label"), [this](const std::string& text) { return apply(text); }, canvas), scene_(&scene) {
    setProperty("role", "inline");
    setAlignment(Qt::AlignCenter);
    hide();
    connect(this, &Field::finished, this, &InlineEditor::stop);
    connect(this, &Field::left, this, &InlineEditor::stop);
    connect(this, &QLineEdit::textEdited, this, &InlineEditor::follow);
    connect(scene_, &Scene::changed, this, &InlineEditor::follow);
}

void InlineEditor::edit(Key element, bool isNew) {
    if (scene_->diagram().placeOf(element).isNull()) {
        return;
    }
    const Document& document = scene_->document();
    scene_->reveal(element);
    element_ = element;
    whenAdded_ = isNew ? std::optional{document.chart()} : std::nullopt;
    const bool isState = document.structure().stateOf(element) != none;
    setFont(isState ? textFont(15, QFont::DemiBold) : codeFont(12));
    setPlaceholderText(isState ? tr("Name") : tr("event [condition] / call()"));
    follow();
    show();
    setFocus();
    selectAll();
}

Result<void> InlineEditor::apply(const std::string& text) {
    Document& document = scene_->document();
    const bool isState = document.structure().stateOf(element_) != none;
    return editForText(document.structure(), element_, text).map([&](const Document::Edit& edit) {
        if (whenAdded_ == document.chart()) {
            document.amend(edit);
        } else {
            document.edit(isState ? tr("Rename state") : tr("Change label"), edit);
        }
    });
}

void InlineEditor::follow() {
    const Diagram& diagram = scene_->diagram();
    QRectF place = diagram.placeOf(element_);
    if (place.isNull()) {
        stop();
        return;
    }
    setValue(fromUtf8(textOf(scene_->document().structure(), element_)));
    const Node* node = diagram.node(element_);
    const bool isName = node != nullptr && node->key == element_;
    place = scene_->camera().toView(isName ? node->nameRect() : place);
    const int least = isName ? std::max(qRound(place.width()) - 16, 120) : std::max(qRound(place.width()) + 16, 220);
    const QRect canvas = parentWidget()->rect();
    resize(std::min(std::max(fontMetrics().horizontalAdvance(text()) + 40, least), canvas.width()),
           isName ? 32 : std::max(32, qRound(place.height()) + 8));
    const QPoint corner = centredOn(place.center(), size()).topLeft().toPoint();
    move(std::clamp(corner.x(), 0, canvas.width() - width()), corner.y());
}

void InlineEditor::stop() {
    if (std::exchange(element_, Key::None) == Key::None) {
        return;
    }
    setModified(false);
    if (hasFocus()) {
        parentWidget()->setFocus();
    }
    hide();
}

} // namespace tickfsm::app
