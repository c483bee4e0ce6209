#include "app/shell/disk_banner.hpp"

#include "app/document/qt_text.hpp"
#include "app/widgets/controls.hpp"

#include <QHBoxLayout>

namespace tickfsm::app {
namespace {

using Kind = ChartFile::Trouble::Kind;

QString describeTrouble(const ChartFile& file) {
    switch (file.trouble().kind) {
    case Kind::Conflict:
        return QObject::tr("Another program has changed %1, and so have you. Undo takes back a reload.")
            .arg(file.fileName());
    case Kind::Missing:
        return QObject::tr("%1 is no longer on disk. The chart is still open here.").arg(file.fileName());
    default:
        return QObject::tr("The file has changed and cannot be read, so this is the chart as it was. %1")
            .arg(fromUtf8(describe(file.fileName().toStdString(), file.trouble().cause)));
    }
}

} // namespace

DiskBanner::DiskBanner(ChartFile& file, FileCommands& commands) {
    setProperty("role", "warning");
    QLabel* text = bannerLabel();
    QPushButton* reload = plainButton(tr("Reload"));
    QPushButton* keep = plainButton(tr("Keep mine"));
    QPushButton* saveAs = plainButton(tr("Save as…"));
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(16, 6, 8, 6);
    layout->addWidget(text, 1);
    for (QPushButton* button : {reload, keep, saveAs}) {
        layout->addWidget(button);
    }
    hide();
    connect(reload, &QPushButton::clicked, &commands, &FileCommands::reload);
    connect(keep, &QPushButton::clicked, &file, &ChartFile::keepOwnVersion);
    connect(saveAs, &QPushButton::clicked, &commands, &FileCommands::saveAs);
    connect(&file, &ChartFile::troubleChanged, this, [=, this, &file] {
        text->setText(describeTrouble(file));
        reload->setVisible(file.trouble().kind == Kind::Conflict);
        keep->setVisible(file.trouble().kind != Kind::Missing);
        setVisible(file.trouble().kind != Kind::None);
    });
}

} // namespace tickfsm::app
