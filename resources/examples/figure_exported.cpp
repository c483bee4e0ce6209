// FigureAI as drawn in figure_ai.scxml, through the header that is exported from it.
#include "figure_ai.hpp"

#include <cstdio>

namespace {

struct Figure {
    bool isStunned = false;

    // The chart's table has already agreed. The game may still have reasons of its own.
    [[nodiscard]] bool switchState(FigureAI::State /*oldState*/, FigureAI::State /*newState*/) const {
        return !isStunned;
    }

    static void makeFigureStandUp() { std::puts("The figure stands up."); }
    static void makeFigureSitDown() { std::puts("The figure sits down."); }
};

} // namespace

int main() {
    Figure figure;
    FigureAI machine;
    machine.start(figure);
    for (int frame = 1; frame <= 3; ++frame) {
        figure.isStunned = frame == 2;
        if (machine.updateFSM(figure) == FigureAI::Status::Rejected) {
            std::printf("The figure is stunned, and stays %s.\n", FigureAI::name(machine.state()));
        }
    }
}
