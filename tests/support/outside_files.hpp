// Test files that other people wrote. They are read where they lie, in `shared` beside the checkout.
#pragma once

#include "tests/support/workspace.hpp"

#include <gtest/gtest.h>

#include <cstdlib>

namespace tickfsm::test {

/// Its tests are skipped where the files are absent, and fail if that is in CI.
class WithOutsideFiles : public testing::Test {
protected:
    static std::filesystem::path outside(std::string_view relative) { return inSource("../shared") / relative; }

    void SetUp() override {
        if (!std::filesystem::exists(outside("conformance")) || !std::filesystem::exists(outside("real-files"))) {
            ASSERT_EQ(std::getenv("CI"), nullptr) << outside("") << " is missing";
            GTEST_SKIP() << outside("") << " is missing";
        }
    }
};

} // namespace tickfsm::test
