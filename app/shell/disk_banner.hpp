#pragma once

#include "app/shell/file_commands.hpp"

#include <QFrame>

namespace tickfsm::app {

/// The line above the canvas that tells of a file changed or deleted by another program, and offers what to do.
class DiskBanner : public QFrame {
public:
    DiskBanner(ChartFile& file, FileCommands& commands);
};

} // namespace tickfsm::app
