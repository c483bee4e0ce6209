// What the benchmarks share.
#pragma once

#include "core/base/files.hpp"
#include "tests/support/workspace.hpp"

#include <fmt/core.h>

#include <QCoreApplication>

#include <algorithm>
#include <chrono>
#include <functional>

namespace tickfsm::bench {

inline double medianOf(int runs, const std::function<double()>& measure) {
    std::vector<double> values(static_cast<std::size_t>(runs));
    std::ranges::generate(values, measure);
    std::ranges::sort(values);
    return values[values.size() / 2];
}

inline double millisecondsOf(const std::function<void()>& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

inline double medianTime(const std::function<void()>& work) {
    return medianOf(7, [&] { return millisecondsOf(work); });
}

inline double peakMiB(qint64 process) {
    const std::string status = test::contentsOf(fmt::format("/proc/{}/status", process));
    return std::stod(status.substr(status.find("VmHWM:") + 6)) / 1024;
}

inline double painted(const std::function<void()>& change) {
    return millisecondsOf([&] {
        change();
        QCoreApplication::processEvents();
    });
}

inline QString pathIn(const test::Workspace& work, std::string_view name) {
    return QString::fromStdString(toUtf8(work / name));
}

inline void keepSettingsIn(const test::Workspace& work) {
    qputenv("XDG_CONFIG_HOME", pathIn(work, "settings").toUtf8());
    qputenv("XDG_DATA_HOME", pathIn(work, "data").toUtf8());
    qputenv("XDG_RUNTIME_DIR", pathIn(work, "").toUtf8());
    std::filesystem::permissions(work / "", std::filesystem::perms::owner_all);
}

} // namespace tickfsm::bench
