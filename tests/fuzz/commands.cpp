// Any bytes from an editor are refused, or obeyed without harm to the machine.
#include "guard.hpp"

#include "tests/fuzz/fuzz.hpp"

#include <tickfsm/live.hpp>

namespace {

struct Host : Guard::AcceptAll {
    static bool canSeePlayer() { return false; }
    static void walkToNextPost() {}
    static void drawWeapon() {}
    static void sheatheWeapon() {}
    static void shootArrow(float /*distance*/) {}
    static void dropLoot(int /*arrows*/) {}
    static void playSound(const char* /*sound*/, double /*volume*/) {}
};

} // namespace

void tryInput(std::string_view input) {
    using namespace tickfsm::live;
    static const Link link("Fuzz", RecordTo{"/dev/null"});
    Host host;
    Watched<Guard> guard(link, "guard");
    guard.start(host);
    static std::uint32_t machine = 0;
    ++machine;

    wire::Splitter splitter(wire::longestFromEditor);
    splitter.add(wire::Writer().greeting().raw(input).bytes());
    while (const std::optional<wire::Frame> frame = splitter.next()) {
        std::optional<wire::Command> command = wire::Command::from(*frame);
        if (!command) {
            return;
        }
        command->machine = machine;
        link.hub()->deliver(*command);
        require(guard.updateFSM(host) <= Guard::Status::Rejected && guard.isIn(guard.state()));
    }
}
