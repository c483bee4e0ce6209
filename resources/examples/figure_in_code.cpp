// FigureAI written in code, with the header-only library.
#include <tickfsm/state_machine.hpp>

#include <cstdint>
#include <cstdio>

namespace {

enum class Figure : std::uint8_t { Sitting, Walking, Standing };

constexpr Figure getNextState(Figure state) {
    return state == Figure::Standing ? Figure::Sitting : Figure::Standing;
}

struct FigureAI {
    static bool switchState(Figure oldState, Figure newState) {
        using tickfsm::change;
        switch (change(oldState, newState)) {
        case change(Figure::Sitting, Figure::Standing): makeFigureStandUp(); return true;
        case change(Figure::Standing, Figure::Sitting): makeFigureSitDown(); return true;
        default: return false;
        }
    }

    static void makeFigureStandUp() { std::puts("The figure stands up."); }
    static void makeFigureSitDown() { std::puts("The figure sits down."); }
};

} // namespace

int main() {
    FigureAI figure;
    tickfsm::StateMachine<Figure, FigureAI> machine{Figure::Sitting, &figure};
    machine.updateFSM();
    machine.updateFSM();

    tickfsm::StateMachine<Figure, FigureAI> walker{Figure::Walking, &figure};
    if (walker.updateFSM().verdict == tickfsm::Verdict::Reject) {
        std::puts("A walking figure may not stop.");
    }
}
