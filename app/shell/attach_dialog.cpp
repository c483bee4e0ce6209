#include "app/shell/attach_dialog.hpp"

#include "app/document/qt_text.hpp"
#include "app/widgets/controls.hpp"
#include "app/widgets/theme.hpp"

#include <QCoreApplication>
#include <QDialogButtonBox>
#include <QKeyEvent>
#include <QLineEdit>
#include <QScrollBar>
#include <QShortcut>
#include <QTreeWidget>
#include <QVBoxLayout>

namespace tickfsm::app {
namespace {

constexpr int pathRole = Qt::UserRole;
constexpr int machineRole = Qt::UserRole + 1;
/// The rest are found by typing.
constexpr int mostListed = 500;

} // namespace

AttachDialog::AttachDialog(Programs& programs, QWidget* window)
    : QDialog(window), programs_(&programs), find_(new QLineEdit), list_(new QTreeWidget),
      advice_(wrappingLabel({}, "muted")) {
    setWindowTitle(tr("Attach to a running program"));
    setAttribute(Qt::WA_DeleteOnClose);
    resize(520, 420);
    find_->setAccessibleName(tr("Find a machine"));
    find_->setPlaceholderText(find_->accessibleName());
    for (const Qt::Key key : {Qt::Key_Up, Qt::Key_Down}) {
        new QShortcut(
            key, find_, this,
            [this, key] {
                QKeyEvent press(QEvent::KeyPress, key, {});
                QCoreApplication::sendEvent(list_, &press);
            },
            Qt::WidgetShortcut);
    }
    list_->setAccessibleName(tr("Running machines"));
    list_->setObjectName("programs");
    list_->setHeaderHidden(true);
    list_->setRootIsDecorated(false);
    list_->setItemsExpandable(false);
    list_->setWordWrap(true);
    advice_->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Preferred);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    attach_ = buttons->addButton(tr("Attach"), QDialogButtonBox::AcceptRole);
    attach_->setProperty("role", "primary");
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(18, 18, 18, 14);
    layout->setSpacing(10);
    for (QWidget* part : std::initializer_list<QWidget*>{find_, list_, advice_, buttons}) {
        layout->addWidget(part);
    }
    attach_->setDefault(true);

    connect(buttons, &QDialogButtonBox::accepted, this, &AttachDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(list_, &QTreeWidget::itemDoubleClicked, this, &AttachDialog::accept);
    connect(find_, &QLineEdit::textChanged, this, &AttachDialog::refill);
    connect(programs_, &Programs::changed, this, &AttachDialog::refill);
    list_->ensurePolished(); // Or the first rows are measured without their padding.
    programs_->want(*this);
    refill();
}

void AttachDialog::accept() {
    const QTreeWidgetItem* item = list_->currentItem();
    const std::string path = item != nullptr ? item->data(0, pathRole).toByteArray().toStdString() : "";
    if (const live::Connection* connection = programs_->open(path)) {
        const auto machine =
            std::ranges::find(connection->machines(), item->data(0, machineRole).toUInt(), &live::Listed::id);
        if (machine != connection->machines().end()) {
            emit chosen(path, *machine);
            QDialog::accept();
        }
    }
}

void AttachDialog::refill() {
    const auto keyOf = [](const QTreeWidgetItem* item) {
        return item != nullptr ? std::pair{item->data(0, pathRole), item->data(0, machineRole)}
                               : std::pair<QVariant, QVariant>{};
    };
    const auto current = keyOf(list_->currentItem());
    const int scrolled = list_->verticalScrollBar()->value();
    list_->clear();
    for (const auto& [path, connection] : programs_->all()) {
        if (connection->isOpen() || !connection->problem().empty()) {
            addProgram(path, *connection);
        }
    }
    list_->expandAll();
    QTreeWidgetItem* wanted = nullptr;
    for (QTreeWidgetItemIterator item(list_, QTreeWidgetItemIterator::Selectable); *item != nullptr; ++item) {
        wanted = wanted == nullptr || keyOf(*item) == current ? *item : wanted;
    }
    list_->setCurrentItem(wanted);
    list_->verticalScrollBar()->setValue(scrolled);
    attach_->setEnabled(wanted != nullptr);
    advice_->setText(list_->topLevelItemCount() > 0
                         ? tr("The machine opens in a tab of its own.")
                         : tr("None of your programs is running with a link. One appears here once it includes "
                              "<tickfsm/live.hpp> and makes a tickfsm::live::Link."));
}

void AttachDialog::addProgram(const std::string& path, const live::Connection& connection) {
    const live::ProgramInfo& program = connection.program();
    auto* heading = new QTreeWidgetItem(
        list_, {program.process != 0 ? tr("%1  ·  process %2").arg(oneLine(program.name)).arg(program.process)
                                     : tr("A program")});
    heading->setFlags(Qt::ItemIsEnabled);
    heading->setFont(0, textFont(13, QFont::DemiBold));
    const auto remark = [heading](const QString& text) {
        auto* item = new QTreeWidgetItem(heading, {text});
        item->setFlags(Qt::ItemIsEnabled);
        item->setForeground(0, theme().muted);
        item->setToolTip(0, toolTipText(text));
    };
    int count = 0;
    for (const live::Listed& machine : connection.machines()) {
        if (hasEveryWord(oneLine(machine.name), find_->text()) && ++count <= mostListed) {
            auto* item = new QTreeWidgetItem(heading, {oneLine(machine.name)});
            item->setData(0, pathRole, QByteArray::fromStdString(path));
            item->setData(0, machineRole, machine.id);
        }
    }
    if (!connection.problem().empty()) {
        heading->setText(0, tr("%1  ·  cannot be attached").arg(heading->text(0)));
        remark(oneLine(connection.problem()));
    } else if (count > mostListed) {
        remark(tr("and %L1 more: type a name to find them").arg(count - mostListed));
    } else if (connection.machines().empty()) {
        remark(program.process != 0 ? tr("It watches no machine yet.") : tr("It has not answered yet."));
    }
}

} // namespace tickfsm::app
