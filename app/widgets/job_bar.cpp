#include "app/widgets/job_bar.hpp"

#include "app/widgets/controls.hpp"

#include <QHBoxLayout>
#include <QProgressBar>
#include <QTimer>

namespace tickfsm::app {

JobBar::JobBar(Job& job, const QString& doing, const QString& name, QWidget* parent, std::chrono::milliseconds patience)
    : QFrame(parent) {
    setProperty("role", "floating");
    setCursor(Qt::ArrowCursor);
    auto* progress = new QProgressBar;
    progress->setAccessibleName(tr("Progress of the %1").arg(name));
    progress->setTextVisible(false);
    progress->setFixedSize(140, 6);
    QPushButton* cancel = plainButton(tr("Cancel"), "flat");
    cancel->setAccessibleName(tr("Cancel the %1").arg(name));
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(12, 4, 4, 4);
    layout->addWidget(plainLabel(doing));
    layout->addWidget(progress);
    layout->addWidget(cancel);
    setVisible(job.isRunning());
    connect(cancel, &QPushButton::clicked, &job, &Job::cancel);
    auto* delay = new QTimer(this);
    delay->setSingleShot(true);
    delay->setInterval(patience);
    connect(delay, &QTimer::timeout, this, &QWidget::show);
    connect(&job, &Job::stopped, delay, &QTimer::stop);
    connect(&job, &Job::stopped, this, &QWidget::hide);
    connect(&job, &Job::progressed, this, [this, delay, progress](int percent) {
        progress->setValue(percent);
        if (!delay->isActive()) {
            delay->interval() > 0 ? delay->start() : show();
        }
    });
}

} // namespace tickfsm::app
