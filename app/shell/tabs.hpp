#pragma once

#include "app/shell/chart_tab.hpp"

#include <QTabWidget>

namespace tickfsm::app {

inline constexpr const char* firstExample = ":/examples/figure_ai.scxml";

/// The open charts. There is always at least one.
class Tabs : public QTabWidget {
    Q_OBJECT

public:
    explicit Tabs(Clock& clock);

    [[nodiscard]] ChartTab& current() const { return at(currentIndex()); }

    void newChart();
    void chooseAndOpen();
    /// Brings it to the front if it is open already. It tells the user why it failed, unless `isQuiet`.
    bool open(const QString& path, bool isQuiet = false);
    void chooseAndAttach();
    void chooseRecording();
    void fillRecent(QMenu& menu);
    void fillExamples(QMenu& menu);
    /// Offers each chart that was unsaved when its window crashed.
    void offerLostWork();

    void step(int by) { setCurrentIndex((currentIndex() + by + count()) % count()); }
    void closeTab(int index);
    /// Offers to save each unsaved chart. False if the user wants to keep one open.
    bool mayCloseAll();

private:
    [[nodiscard]] ChartTab& at(int index) const { return dynamic_cast<ChartTab&>(*widget(index)); }
    /// Null if no tab has that file.
    [[nodiscard]] ChartTab* tabOf(const QString& path) const;
    ChartTab& add();
    /// A tab for another chart, which is the one in front if that is untouched.
    ChartTab& vacant() { return current().isUntouched() ? current() : add(); }
    void drop(int index);
    void attach(const std::string& path, const live::Listed& machine);
    bool openCharts(const QString& path, bool isQuiet);
    bool openRecording(const QString& path, bool isQuiet);
    /// In a box, and on the terminal for whoever named the file there.
    void refuse(const QString& what, const QString& path, const Diagnostic& problem);
    [[nodiscard]] Watching::FindFile fileFinder() const;

    Clock* clock_;
    Programs programs_;
};

} // namespace tickfsm::app
