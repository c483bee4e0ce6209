#pragma once

#include "app/debugger/checking.hpp"
#include "app/debugger/playback.hpp"
#include "app/debugger/run.hpp"
#include "app/debugger/simulation.hpp"
#include "app/debugger/test_run.hpp"
#include "app/debugger/transport.hpp"
#include "app/debugger/watching.hpp"
#include "app/document/chart_file.hpp"
#include "app/document/document.hpp"

namespace tickfsm::app {

/// One open chart and its running machine. Views read this and send their edits to it, never to each other.
struct Session {
    explicit Session(Clock& frames) : clock(&frames) {
        QObject::connect(&document, &Document::replaced, &transport, [this] { transport.setPlaying(false); });
    }

    Clock* clock;
    Document document;
    ChartFile file{document};
    Breakpoints breakpoints{document, file};
    Run run{document, breakpoints};
    Watching watching{document, file, breakpoints, run};
    TestRun tests{document, file};
    Transport transport{run, *clock};
    Playback playback{run, transport, *clock};
    Checking checking{document, run, transport};
    Simulation simulation{document, run};
};

} // namespace tickfsm::app
