#pragma once

#include "app/debugger/session.hpp"

#include "app/widgets/field.hpp"
#include "app/widgets/finder.hpp"

#include <QWidget>

#include <map>

class QFormLayout;
class QGridLayout;
class QLabel;
class QPushButton;

namespace tickfsm::app {

/// A button for each event, and a control for each variable and query. Events that an active state waits for stand out,
/// and come first where there are many.
class InputsPanel : public QWidget {
public:
    explicit InputsPanel(Session& session);

    /// A choice for each event that can be sent now, which does what its button would.
    [[nodiscard]] std::vector<Finder::Choice> sendings();

protected:
    void leaveEvent(QEvent* event) override;

private:
    using Named = std::pair<std::string, expr::Type>;

    /// What the controls were made for. They are made again only when this changes.
    struct Offer {
        std::vector<std::string> events{};
        std::vector<Named> fields{};
        std::vector<Named> variables{};
        bool usesChance = false;

        bool operator==(const Offer&) const = default;
    };

    void refill();
    void addEvents();
    void placeButtons(const std::vector<QPushButton*>& order);
    void putAwaitedFirst();
    [[nodiscard]] bool isAwaited(const std::string& event) const;
    void addField(QFormLayout& form, const Named& field);
    void addVariable(QFormLayout& form, std::uint32_t variable);
    void addSeed(QFormLayout& form);
    /// A control that fits the type. Values are as a scenario writes them.
    void addControl(QFormLayout& form, const Named& named, const QString& accessibleName,
                    const std::function<std::string()>& value, const Field::Apply& set);
    void send(const std::string& event);
    /// Whether the controls, the document and the run are all of one program.
    [[nodiscard]] bool isInStep() const;
    void refresh();

    Session* session_;
    QLabel* note_;
    Offer offer_;
    ProgramPtr offeredFor_;
    QWidget* controls_ = nullptr;
    QGridLayout* grid_ = nullptr;
    /// In the order of the chart, and as they are shown.
    std::vector<QPushButton*> buttons_;
    std::vector<QPushButton*> placed_;
    /// What each button sends, by name.
    std::map<std::string, std::string> fields_;
    std::vector<std::function<void(const compiler::Program&)>> refreshers_;
};

} // namespace tickfsm::app
