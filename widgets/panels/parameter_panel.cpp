#include "widgets/panels/parameter_panel.h"

#include "volery/scenario/palette.h"
#include "volery/scenario/parameters.h"
#include "widgets/controls/icons.h"
#include "widgets/controls/refresher.h"
#include "widgets/controls/scrolling.h"
#include "widgets/controls/text.h"
#include "widgets/controls/theme.h"
#include "widgets/document/document.h"
#include "widgets/panels/setting_form.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QScrollBar>

namespace volery {

ParameterPanel::ParameterPanel(Document& document)
    : document_(document)
    , column_(new QVBoxLayout(new QWidget))
    , title_(plainLabel({}, "title"))
    , description_(plainLabel({}, "quiet"))
    , scopeList_(new WheelIgnoring<QComboBox>)
    , form_(new SettingForm(document))
{
    title_->setFont(scaledFont(title_->font(), 1.2));
    scopeList_->setAccessibleName(tr("Applies to"));
    scopeList_->setToolTip(tr("Set parameters for all agents, or override them for one group"));
    column_->setContentsMargins(12, 4, 4, 8);
    column_->setSpacing(6);
    for (QWidget* widget : std::array<QWidget*, 3>{title_, description_, scopeList_}) {
        // No name is so long that it widens the panel.
        widget->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        column_->addWidget(widget);
    }
    title_->setWordWrap(true);
    description_->setWordWrap(true);
    column_->addWidget(form_);
    column_->addStretch(1);

    scrollWithin(*this, column_->parentWidget());

    connect(scopeList_, &QComboBox::activated, this, [this](int index) {
        scope_ = index > 0 ? std::optional(std::get<ItemId>(outline_.groups[index - 1]))
                           : std::nullopt;
        refresh();
    });
    connect(&document, &Document::opened, this, [this] {
        scope_.reset();
        outline_ = {};
    });
    auto* hidden = new Refresher(*widget(), [this] { refresh(); });
    connect(&document, &Document::inForceChanged, this, [this, hidden] {
        // Its rows decide how wide the window starts, and a slider must not lag behind the hand.
        if (window()->isVisible() && visibleRegion().isEmpty())
            hidden->request();
        else
            refresh();
    });
    refresh();
}

QSize ParameterPanel::sizeHint() const
{
    return {minimumWidth() + 36, 600};
}

void ParameterPanel::refresh()
{
    const Scenario& scenario = document_.inForce();
    if (std::ranges::count(scenario.groups, scope_, &Group::id) == 0)
        scope_.reset();
    Outline outline{scenario.behaviour, {}, scenario.world.dimensions(), scope_};
    for (const Group& group : scenario.groups)
        outline.groups.emplace_back(group.id, group.name, group.colour);
    if (outline != outline_) {
        outline_ = std::move(outline);
        listGroups();
        form_->offer(sections());
        setMinimumWidth(column_->minimumSize().width() + verticalScrollBar()->sizeHint().width());
    }
    describeScenario();
    form_->refresh();
}

void ParameterPanel::describeScenario()
{
    const Scenario& scenario = document_.inForce();
    const BehaviourSchema* behaviour
        = findSchema(scenario, document_.schemas(), scenario.behaviour);
    const bool isNameless = behaviour && scenario.title.empty() && scenario.description.empty();
    title_->setText(QString::fromStdString(isNameless ? behaviour->title : scenario.title));
    description_->setText(
        QString::fromStdString(isNameless ? behaviour->description : scenario.description)
            .trimmed());
    for (QLabel* label : {title_, description_})
        label->setVisible(!label->text().isEmpty());
}

void ParameterPanel::listGroups()
{
    const std::vector<Group>& groups = document_.inForce().groups;
    scopeList_->clear();
    scopeList_->addItem(icon("colour"), tr("All agents"));
    for (const Group& group : groups) {
        scopeList_->addItem(swatch(colourOf(group).c_str()), QString::fromStdString(group.name));
        if (group.id == scope_)
            scopeList_->setCurrentIndex(scopeList_->count() - 1);
    }
    scopeList_->setVisible(groups.size() > 1 || scope_ || !groups.front().parameters.empty());
}

std::vector<Section> ParameterPanel::sections() const
{
    const Scenario& scenario = document_.inForce();
    const auto found = std::ranges::find(scenario.groups, scope_, &Group::id);
    const Group* group = found == scenario.groups.end() ? nullptr : &*found;

    std::vector<Section> result{agentSettings(scenario, group)};
    if (const BehaviourSchema* behaviour
        = findSchema(scenario, document_.schemas(), scenario.behaviour))
        std::ranges::move(behaviourSettings(*behaviour, group), std::back_inserter(result));
    if (!group)
        result.push_back(worldSettings(scenario));
    return result;
}

} // namespace volery
