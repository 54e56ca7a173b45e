#include "widgets/ramps/ramp_commands.h"

#include "widgets/controls/command.h"
#include "widgets/controls/text.h"
#include "widgets/document/document.h"
#include "widgets/panels/ramp_button.h"
#include "widgets/ramps/ramp_editor.h"
#include "widgets/ramps/ramp_edits.h"

#include <QMenu>

namespace volery {

RampCommands::RampCommands(Document& document, Playback& playback, QMenu& menu, QWidget& window)
    : QObject(&menu)
    , document_(document)
    , playback_(playback)
    , window_(window)
{
    addCommand(menu,
               {tr("Ra&mp…"), tr("Change a number over time, one way or there and back"),
                tr("Ctrl+M"), "ramp"},
               [this] { edit(std::nullopt); });
    QMenu* ramps = menu.addMenu(tr("Ramps in &Force"));
    ramps->setEnabled(false);
    connect(ramps, &QMenu::aboutToShow, this, [this, ramps] { list(*ramps); });
    connect(&document, &Document::rampsChanged, ramps,
            [this, ramps] { ramps->setEnabled(!document_.inForce().ramps.empty()); });
    window.installEventFilter(this);
}

bool RampCommands::eventFilter(QObject* /*window*/, QEvent* event)
{
    if (event->type() != RampRequest::eventType())
        return false;
    edit(static_cast<RampRequest*>(event)->number);
    return true;
}

void RampCommands::edit(const std::optional<Rampable>& number)
{
    if (!editor_)
        editor_ = new RampEditor(document_, playback_, window_);
    editor_->offer(number);
}

void RampCommands::list(QMenu& menu)
{
    menu.clear();
    for (const Rampable& number : rampablesIn(document_.inForce(), document_.schemas())) {
        const Ramp* ramp = rampOn(document_.inForce(), number.path);
        if (!ramp)
            continue;
        const auto [low, high] = std::ranges::minmax(ramp->points, {}, &Ramp::Point::value);
        const QString text = tr("%1, between %2 and %3…")
                                 .arg(plainEntry(number.caption), numberText(low.value, 4),
                                      numberText(high.value, 4));
        addCommand(menu, {text, tr("Edit or remove this ramp")}, [this, number] { edit(number); });
    }
    menu.addSeparator();
    addCommand(menu, {tr("&Remove All"), tr("End every ramp, and leave the values where they are")},
               [this] {
                   std::vector<std::string> paths;
                   for (const Ramp& ramp : document_.inForce().ramps)
                       paths.push_back(ramp.path);
                   removeRamps(document_, paths);
               });
}

} // namespace volery
