#include "widgets/panels/ramp_button.h"

#include "widgets/controls/icons.h"
#include "widgets/controls/text.h"
#include "widgets/controls/typed_field.h"
#include "widgets/document/document.h"

#include <QCoreApplication>
#include <QMenu>
#include <QPainter>

namespace volery {

RampRequest::RampRequest(Rampable wanted)
    : QEvent(eventType())
    , number(std::move(wanted))
{
}

QEvent::Type RampRequest::eventType()
{
    static const auto type = Type(registerEventType());
    return type;
}

RampButton::RampButton(const Setting& setting, const Document& document)
    : setting_(setting)
    , document_(document)
{
    setIcon(volery::icon("ramp"));
    setIconSize({13, 13});
    setFixedSize(19, 19);
    setCheckable(true);
    setFocusPolicy(Qt::TabFocus);
    setAccessibleName(tr("Ramp %1").arg(setting.caption));
    connect(this, &QToolButton::clicked, this, &RampButton::choose);
}

void RampButton::refresh()
{
    const Scenario& scenario = document_.inForce();
    const auto isRamped = [&](const Rampable& number) { return rampOn(scenario, number.path); };
    setChecked(
        !scenario.ramps.empty()
        && std::ranges::any_of(rampablesOf(setting_, scenario, document_.schemas()), isRamped));
    const QString tip
        = isChecked() ? tr("A ramp drives it: edit or remove that") : tr("Ramp it over time");
    setToolTip(tip);
    setStatusTip(tip);
}

// A column of them at full strength would outshine the values.
void RampButton::paintEvent(QPaintEvent* event)
{
    if (isChecked() || underMouse() || hasFocus()) {
        QToolButton::paintEvent(event);
        return;
    }
    QPainter painter(this);
    painter.setOpacity(0.45);
    icon().paint(&painter, rect().adjusted(3, 3, -3, -3));
}

void RampButton::choose()
{
    finishTyping();
    const std::vector<Rampable> numbers
        = rampablesOf(setting_, document_.inForce(), document_.schemas());
    if (numbers.size() == 1) {
        request(numbers.front());
        return;
    }
    auto* axes = new QMenu(this);
    axes->setAttribute(Qt::WA_DeleteOnClose);
    for (const Rampable& number : numbers) {
        QAction* entry = axes->addAction(plainEntry(number.caption) + "…");
        if (rampOn(document_.inForce(), number.path))
            entry->setIcon(icon());
        connect(entry, &QAction::triggered, this, [this, number] { request(number); });
    }
    if (numbers.empty())
        axes->addAction(tr("Give it a value first"))->setEnabled(false);
    axes->popup(mapToGlobal(rect().bottomLeft()));
}

void RampButton::request(const Rampable& number)
{
    QWidget* top = this;
    while (top->parentWidget()) // Past a dock that floats.
        top = top->parentWidget();
    RampRequest event(number);
    QCoreApplication::sendEvent(top, &event);
}

} // namespace volery
