#include "app/widgets/chart_field.hpp"

#include "app/document/qt_text.hpp"
#include "app/widgets/controls.hpp"
#include "app/widgets/theme.hpp"
#include "core/compile/compile.hpp"

#include <QKeyEvent>
#include <QListWidget>
#include <QStyle>

#include <algorithm>

namespace tickfsm::app {
namespace {

/// What entering the text would declare, or else the problem that it would bring.
Result<std::string> foresee(const model::Structure& structure, const Diagnostics& known, const Property& property,
                            const std::string& text) {
    return withText(structure, property, text).and_then([&](const model::Declared& declared) -> Result<std::string> {
        const auto compiled = compiler::compile(std::make_shared<const model::Structure>(declared.chart, &structure));
        const std::vector<Diagnostic> problems = compiled ? std::vector<Diagnostic>{} : compiled.error().listed();
        auto found = std::ranges::find_if(problems, [&](const Diagnostic& problem) {
            return std::ranges::none_of(known.listed(), [&](const Diagnostic& old) {
                return old.subject == problem.subject && old.message.starts_with(problem.message);
            });
        });
        if (found == problems.end() && property.text == Property::Text::Label) {
            found = std::ranges::find(problems, property.subject, &Diagnostic::subject);
        }
        if (found != problems.end()) {
            return tl::make_unexpected(*found);
        }
        return declared.descriptions.empty() ? "" : "this declares " + join(declared.descriptions, " and ");
    });
}

} // namespace

ChartField::ChartField(Document& document, const QString& name, QWidget* parent)
    : Field(name, [this](const std::string& text) { return apply(text); }, parent), document_(&document) {
    // Queued, so that whoever resizes the field for its text has done so.
    connect(
        this, &QLineEdit::textEdited, this,
        [this] {
            if (isModified() && hasFocus()) {
                offerCompletions();
                tryOut();
            }
        },
        Qt::QueuedConnection);
    connect(this, &Field::finished, this, &ChartField::stopHelping);
    connect(document_, &Document::aboutToSelect, this, &Field::commitOrRevert);
    connect(document_, &Document::changed, this, [this] {
        amends_ = false;
        completions_.reset();
        if (hasFocus()) { // The others are bound again by their forms.
            showValue();
        }
    });
}

ChartField::~ChartField() {
    delete list_;
}

void ChartField::bind(Property property) {
    const bool isAnother = property.subject != property_.subject;
    property_ = std::move(property);
    chooseFont();
    showValue();
    if (isAnother) {
        revert();
    }
}

void ChartField::setFaulty(bool isFaulty) {
    if (QObject::property("faulty").toBool() != isFaulty) {
        setProperty("faulty", isFaulty);
        style()->polish(this);
        chooseFont();
        update();
    }
}

/// A new style sheet puts back the font that the field had when it was first styled.
void ChartField::changeEvent(QEvent* event) {
    Field::changeEvent(event);
    if (event->type() == QEvent::StyleChange) {
        chooseFont();
    }
}

bool ChartField::focusNextPrevChild(bool next) {
    if (next && list_ != nullptr) {
        complete(std::max(list_->currentRow(), 0));
        return true;
    }
    return Field::focusNextPrevChild(next);
}

/// Enter takes a completion only once the arrow keys have picked one, since a new name may be the start of an old one.
void ChartField::keyPressEvent(QKeyEvent* event) {
    const int key = list_ != nullptr ? event->key() : 0;
    if (key == Qt::Key_Down || key == Qt::Key_Up) {
        list_->setCurrentRow(std::clamp(list_->currentRow() + (key == Qt::Key_Down ? 1 : -1), 0, list_->count() - 1));
    } else if (isEnter(key) && list_->currentRow() >= 0) {
        complete(list_->currentRow());
    } else if (key == Qt::Key_Escape) {
        delete list_;
    } else {
        delete list_;
        Field::keyPressEvent(event);
    }
}

void ChartField::focusOutEvent(QFocusEvent* event) {
    stopHelping();
    Field::focusOutEvent(event);
}

bool ChartField::covers(QPoint point) const {
    return Field::covers(point) || (list_ != nullptr && list_->geometry().contains(mapTo(window(), point)));
}

Result<void> ChartField::apply(const std::string& text) {
    stopHelping();
    if (!property_.write) {
        return {};
    }
    const QString name = tr("Change %1").arg(property_.name);
    return withText(document_->structure(), property_, text).map([&](const model::Declared& declared) {
        const auto edit = [&declared](const model::Structure&) { return declared.chart; };
        const bool isMade = amends_ ? document_->amend(edit) : document_->edit(name, edit);
        if (isMade && !declared.descriptions.empty()) {
            emit document_->noted(
                tr("Declared %1. The Names panel has its type.").arg(oneLine(join(declared.descriptions, " and "))));
        }
    });
}

void ChartField::chooseFont() {
    setFont(property_.text == Property::Text::Prose ? textFont(13) : codeFont(12));
}

void ChartField::showValue() {
    setValue(property_.read ? fromUtf8(property_.read(document_->structure())) : QString());
}

void ChartField::tryOut() {
    if (!property_.write) {
        return;
    }
    trial_.start(document_->isSmall(), [this, structure = document_->sharedStructure(), known = document_->problems(),
                                        property = property_, typed = text()](const Job::Progress&) {
        return [this, typed, outcome = foresee(*structure, known, property, typed.toStdString())] {
            if (text() == typed) {
                showRemark(oneLine(outcome ? *outcome : outcome.error().message), !outcome);
            }
        };
    });
}

void ChartField::offerCompletions() {
    delete list_;
    if (property_.text == Property::Text::Prose) {
        return;
    }
    const Completions& names = completions_ ? *completions_ : completions_.emplace(document_->structure());
    const auto [typed, choices] = names.after(text().left(cursorPosition()), property_.text);
    if (choices.empty()) {
        return;
    }
    typed_ = typed;
    list_ = new QListWidget(window());
    list_->setAccessibleName(tr("Completions"));
    list_->setObjectName("completions");
    list_->setFont(font());
    list_->setFocusPolicy(Qt::NoFocus);
    list_->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list_->addItems(choices);
    list_->ensurePolished();
    list_->resize(std::clamp(list_->sizeHintForColumn(0) + 16, 140, 360),
                  (list_->sizeHintForRow(0) * list_->count()) + 8);
    const QPoint under = mapTo(
        window(), QPoint(std::max(cursorRect().left() -
                                      fontMetrics().horizontalAdvance(text().mid(cursorPosition() - typed, typed)) - 6,
                                  0),
                         height() + 2));
    const bool fitsUnder = under.y() + list_->height() <= window()->height();
    const QPoint beside = mapTo(window(), QPoint(width() + 4, height() - list_->height()));
    const QPoint corner = fitsUnder ? under : beside;
    list_->move(std::min(corner.x(), window()->width() - list_->width()), corner.y());
    list_->show();
    connect(
        list_, &QListWidget::pressed, this, [this](const QModelIndex& index) { complete(index.row()); },
        Qt::QueuedConnection);
}

void ChartField::complete(int row) {
    if (list_ != nullptr) {
        const QString choice = list_->item(row)->text();
        delete list_;
        setSelection(cursorPosition() - static_cast<int>(typed_), static_cast<int>(typed_));
        insert(choice);
    }
}

void ChartField::stopHelping() {
    trial_.cancel();
    delete list_;
}

} // namespace tickfsm::app
