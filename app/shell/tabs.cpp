#include "app/shell/tabs.hpp"

#include "app/document/qt_text.hpp"
#include "app/shell/attach_dialog.hpp"
#include "app/widgets/controls.hpp"
#include "app/widgets/dialogs.hpp"
#include "app/widgets/field.hpp"
#include "app/widgets/saving.hpp"

#include <QDir>
#include <QFileDialog>
#include <QMenu>
#include <QTabBar>

namespace tickfsm::app {

constexpr const char* recordingSuffix = ".tickrec";

Tabs::Tabs(Clock& clock) : clock_(&clock) {
    setDocumentMode(true);
    setMovable(true);
    setElideMode(Qt::ElideMiddle);
    tabBar()->setAccessibleName(tr("Open charts"));
    tabBar()->setObjectName("charts");
    tabBar()->setDrawBase(false);
    tabBar()->setFocusPolicy(Qt::NoFocus);
    add();
}

void Tabs::newChart() {
    Field::commitFocused();
    vacant().session().file.openBlank();
}

void Tabs::chooseAndOpen() {
    for (const QString& path :
         QFileDialog::getOpenFileNames(this, tr("Open a chart"), current().files().folder(), chartFilter())) {
        open(path);
    }
}

bool Tabs::open(const QString& path, bool isQuiet) {
    Field::commitFocused();
    if (ChartTab* tab = tabOf(path)) {
        setCurrentWidget(tab);
        return true;
    }
    return path.endsWith(recordingSuffix) ? openRecording(path, isQuiet) : openCharts(path, isQuiet);
}

/// Each state diagram of a file that has several gets a tab, unless there are very many.
bool Tabs::openCharts(const QString& path, bool isQuiet) {
    constexpr std::size_t mostTabs = 12;
    ChartTab* first = nullptr;
    for (const auto& [name, contents] : ChartFile::readEach(path, mostTabs)) {
        if (contents) {
            ChartTab& tab = vacant();
            tab.session().file.open(*contents);
            first = first != nullptr ? first : &tab;
        } else if (!isQuiet) {
            refuse(tr("The chart could not be opened."), name, contents.error());
        }
    }
    if (first != nullptr) {
        first->files().remember();
        setCurrentWidget(first);
    }
    return first != nullptr;
}

void Tabs::chooseRecording() {
    Field::commitFocused();
    const QString path = QFileDialog::getOpenFileName(this, tr("Open a recording"), current().files().folder(),
                                                      tr("Recordings (*%1);;All files (*)").arg(recordingSuffix));
    if (!path.isEmpty()) {
        openRecording(path, false);
    }
}

bool Tabs::openRecording(const QString& path, bool isQuiet) {
    const int before = count();
    const Result<void> opened = vacant().session().watching.openRecording(path, fileFinder());
    if (!opened && count() > before) {
        drop(currentIndex());
    }
    if (!opened && !isQuiet) {
        refuse(tr("The recording could not be opened."), path, opened.error());
    }
    return opened.has_value();
}

void Tabs::refuse(const QString& what, const QString& path, const Diagnostic& problem) {
    qWarning("%s", qUtf8Printable(describeFailure(path, problem)));
    complain(this, what, describeFailure(path, problem));
}

void Tabs::chooseAndAttach() {
    Field::commitFocused();
    auto* dialog = new AttachDialog(programs_, this);
    connect(dialog, &AttachDialog::chosen, this, &Tabs::attach);
    dialog->open();
}

void Tabs::attach(const std::string& path, const live::Listed& machine) {
    for (int index = 0; index < count(); ++index) {
        if (at(index).session().watching.isAttachedTo(path, machine.id)) {
            setCurrentIndex(index);
            return;
        }
    }
    vacant().session().watching.attach(programs_, path, machine, fileFinder());
}

Watching::FindFile Tabs::fileFinder() const {
    return [this](const QString& name) -> std::optional<Watching::OpenFile> {
        for (ChartTab* tab : findChildren<ChartTab*>()) { // It is also asked while a tab is being removed.
            if (const Session& session = tab->session(); session.file.isOnDisk() && session.file.fileName() == name) {
                return {{session.file.path(), session.document.chart()}};
            }
        }
        return std::nullopt;
    };
}

void Tabs::fillRecent(QMenu& menu) {
    for (const QString& path : FileCommands::recentFiles()) {
        menu.addAction(buttonText(QDir::toNativeSeparators(path)), this, [this, path] { open(path); });
    }
    if (menu.isEmpty()) {
        menu.addAction(tr("None yet"))->setEnabled(false);
    }
}

void Tabs::fillExamples(QMenu& menu) {
    for (const QFileInfo& example : QFileInfo(firstExample).dir().entryInfoList({"*.scxml"})) {
        menu.addAction(example.fileName(), this, [this, example] { open(example.filePath()); });
    }
}

void Tabs::offerLostWork() {
    for (const LostWork& work : findLostWork()) {
        const QString name = work.path.isEmpty() ? tr("a new chart") : QFileInfo(work.path).fileName();
        const int choice = ask(this, tr("TickFSM stopped with unsaved changes to %1. Open them?").arg(name),
                               tr("They are from %1. Cancel keeps them for the next start.")
                                   .arg(QLocale().toString(work.time, QLocale::ShortFormat)),
                               QMessageBox::Open | QMessageBox::Discard | QMessageBox::Cancel, QMessageBox::Open);
        if (choice == QMessageBox::Open) {
            ChartTab* same = tabOf(work.path);
            ChartTab& tab = same != nullptr && same->session().document.undoStack().count() == 0 ? *same : vacant();
            setCurrentWidget(&tab);
            tab.session().file.restore(work.path, work.digest, work.chart);
        }
        // The old copy goes only once there is a new one.
        if (choice == QMessageBox::Discard || (choice == QMessageBox::Open && current().recovery().flush())) {
            QFile::remove(work.copy);
        }
    }
}

void Tabs::closeTab(int index) {
    if (!at(index).session().document.undoStack().isClean()) {
        setCurrentIndex(index);
    }
    if (at(index).files().mayDiscard()) {
        if (count() == 1) {
            add();
        }
        drop(index);
    }
}

bool Tabs::mayCloseAll() {
    Field::commitFocused();
    for (int index = 0; index < count(); ++index) {
        if (!at(index).session().document.undoStack().isClean()) {
            setCurrentIndex(index);
            if (!at(index).files().mayDiscard()) {
                return false;
            }
        }
    }
    return true;
}

ChartTab* Tabs::tabOf(const QString& path) const {
    for (int index = 0; index < count(); ++index) {
        if (const ChartFile& file = at(index).session().file;
            file.isOnDisk() && QFileInfo::exists(path) && QFileInfo(file.path()) == QFileInfo(path)) {
            return &at(index);
        }
    }
    return nullptr;
}

ChartTab& Tabs::add() {
    auto* tab = new ChartTab(*clock_);
    const int index = addTab(tab, {});
    QPushButton* close = signButton("×", tr("Close the chart"), [this, tab] {
        // Closing deletes this button, so that waits until the click is over.
        QMetaObject::invokeMethod(
            this,
            [this, tab = QPointer(tab)] {
                if (tab != nullptr) {
                    closeTab(indexOf(tab));
                }
            },
            Qt::QueuedConnection);
    });
    close->setFocusPolicy(Qt::NoFocus);
    tabBar()->setTabButton(index, QTabBar::RightSide, close);
    const auto showName = [this, tab] {
        const ChartFile& file = tab->session().file;
        const Watching& watching = tab->session().watching;
        const QString name = watching.phase() != Watching::Phase::Off ? oneLine(watching.machineName()) : file.stem();
        setTabText(indexOf(tab), buttonText(name) + (tab->session().document.undoStack().isClean() ? "" : " •"));
        setTabToolTip(indexOf(tab), toolTipText(file.isOnDisk() ? QDir::toNativeSeparators(file.path()) : QString()));
    };
    connect(&tab->session().file, &ChartFile::pathChanged, this, showName);
    connect(&tab->session().document.undoStack(), &QUndoStack::cleanChanged, this, showName);
    connect(&tab->session().document, &Document::changed, this, showName);
    connect(&tab->session().watching, &Watching::changed, this, showName);
    showName();
    setCurrentIndex(index);
    return *tab;
}

/// The window turns to another tab before this one is deleted.
void Tabs::drop(int index) {
    const std::unique_ptr<ChartTab> tab(&at(index));
    removeTab(index);
}

} // namespace tickfsm::app
