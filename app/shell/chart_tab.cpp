#include "app/shell/chart_tab.hpp"

#include "app/canvas/canvas.hpp"
#include "app/shell/disk_banner.hpp"
#include "app/shell/export_dialog.hpp"
#include "app/shell/guide.hpp"
#include "app/shell/import_banner.hpp"
#include "app/shell/watch_banner.hpp"

#include <QVBoxLayout>

namespace tickfsm::app {

ChartTab::ChartTab(Clock& clock) : session_(clock), guide_(new Guide(session_)), canvas_(new Canvas(session_)) {
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(0);
    layout->addWidget(new DiskBanner(session_.file, files_));
    layout->addWidget(new ImportBanner(session_.document));
    layout->addWidget(new WatchBanner(session_.watching, session_.run));
    layout->addWidget(guide_);
    layout->addWidget(canvas_, 1);
    setFocusProxy(canvas_);
}

/// The views go before the session that they read.
ChartTab::~ChartTab() {
    hide();
    while (const auto* view = findChild<QWidget*>({}, Qt::FindDirectChildrenOnly)) {
        delete view;
    }
}

void ChartTab::exportCpp() {
    if (export_ == nullptr) {
        export_ = new ExportDialog(session_, this);
    }
    export_->ask(files_.folder());
}

} // namespace tickfsm::app
