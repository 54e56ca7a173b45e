#include "widgets/inspector/inspector_panel.h"

#include "widgets/controls/dialog_parts.h"
#include "widgets/controls/scrolling.h"
#include "widgets/controls/text.h"
#include "widgets/controls/theme.h"
#include "widgets/document/document.h"
#include "widgets/inspector/readout_table.h"
#include "widgets/scene/frame_builder.h"
#include "widgets/scene/inspection.h"
#include "widgets/viewport/viewport.h"

#include <QBoxLayout>
#include <QLabel>
#include <QToolButton>

namespace volery {

InspectorPanel::InspectorPanel(Document& document, Viewport& viewport)
    : document_(document)
    , viewport_(viewport)
    , title_(plainLabel({}, "title"))
    , follow_(labelledButton(tr("Follow"), "follow",
                             tr("Keep this agent in the middle of the picture")))
    , letGo_(labelledButton(tr("Clear"), "close", tr("Stop inspecting this agent")))
    , remark_(plainLabel({}, "quiet"))
    , table_(new ReadoutTable)
{
    title_->setFont(scaledFont(title_->font(), 1.2));
    follow_->setCheckable(true);

    remark_->setWordWrap(true);
    remark_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);

    auto* header = new QHBoxLayout;
    header->addWidget(title_, 1);
    header->addWidget(follow_);
    header->addWidget(letGo_);
    auto* column = new QVBoxLayout(new QWidget);
    column->setContentsMargins(12, 6, 10, 8);
    column->setSpacing(6);
    column->addLayout(header);
    column->addWidget(remark_);
    column->addWidget(table_);
    column->addStretch(1);

    scrollWithin(*this, column->parentWidget());

    connect(follow_, &QToolButton::clicked, this, &InspectorPanel::follow);
    connect(letGo_, &QToolButton::clicked, this, &InspectorPanel::letGo);
    connect(&viewport, &Viewport::frameBuilt, this, &InspectorPanel::refresh);
}

void InspectorPanel::showEvent(QShowEvent* event)
{
    refresh();
    QScrollArea::showEvent(event);
}

void InspectorPanel::refresh()
{
    if (!isVisible())
        return;
    const FrameData* shown = viewport_.frameData();
    const auto id = shown ? shown->request.view.inspectAgent : std::nullopt;
    const bool isAlive = id && shown->inspection->row;

    title_->setText(id ? tr("Agent %1").arg(*id) : tr("Why does it move?"));
    follow_->setVisible(id.has_value());
    follow_->setEnabled(isAlive);
    follow_->setChecked(isAlive && document_.view().followAgent == id);
    letGo_->setVisible(id.has_value());
    remark_->setText(id ? remarkOn(*shown)
                        : tr("Click an agent with the interact tool to see its values, whom it "
                             "sees, and the rules that add up to its next step.\n\n"
                             "Space pauses, which makes one easier to catch, and the full stop "
                             "goes on step by step.\n\n"
                             "D shows the perception of all agents in view, V their rule vectors, "
                             "and H where the flock spends its time."));
    remark_->setVisible(!remark_->text().isEmpty());
    table_->setLines(isAlive ? readoutOf(*shown) : std::vector<ReadoutLine>());
}

void InspectorPanel::follow(bool following)
{
    if (following) {
        ViewSettings view = document_.view();
        view.followAgent = view.inspectAgent;
        document_.setView(view);
    } else {
        viewport_.followPicked(false);
    }
}

void InspectorPanel::letGo()
{
    if (document_.view().followAgent == document_.view().inspectAgent)
        viewport_.followPicked(false);
    ViewSettings view = document_.view();
    view.inspectAgent.reset();
    document_.setView(view);
}

QString InspectorPanel::remarkOn(const FrameData& frameData)
{
    const Inspection& inspection = *frameData.inspection;
    if (*frameData.request.view.inspectAgent >= frameData.request.state->nextId)
        return tr("This run has had no such agent yet. Click another to inspect that.");
    if (inspection.lastSeenAt)
        return tr("It has died or left, and was last seen at step %1. Click another agent to "
                  "inspect that.")
            .arg(countText(*inspection.lastSeenAt));
    if (!inspection.row)
        return tr("It has died or left. Click another agent to inspect that.");
    if (!inspection.failure.empty())
        return tr("Its next step cannot be made. %1").arg(inspection.failure.c_str());
    return inspection.agent ? QString() : tr("An event removes it before the next step.");
}

} // namespace volery
