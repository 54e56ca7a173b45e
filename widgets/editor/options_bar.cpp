#include "widgets/editor/options_bar.h"

#include "volery/scenario/ranges.h"
#include "volery/scenario/vocabulary.h"
#include "widgets/controls/command.h"
#include "widgets/controls/number_field.h"
#include "widgets/controls/scrolling.h"
#include "widgets/controls/text.h"
#include "widgets/document/document.h"
#include "widgets/editor/editor.h"
#include "widgets/viewport/viewport.h"

#include <QComboBox>
#include <QHBoxLayout>
#include <QLabel>
#include <QToolButton>

namespace volery {

namespace {

auto among(const std::vector<ToolKind>& kinds)
{
    return [kinds](ToolKind kind, const ToolOptions& /*options*/) {
        return std::ranges::count(kinds, kind) > 0;
    };
}

NumberField* makeField(bool wholeNumbers, Document& document)
{
    auto* field = new NumberField(wholeNumbers);
    field->setFixedWidth(field->fontMetrics().horizontalAdvance("00000") + 10);
    QObject::connect(field, &NumberField::misread, &document, &Document::refused);
    return field;
}

bool accepts(const Range& range, double value, bool wholeNumbers, const QString& caption,
             Document& document)
{
    const bool fits
        = value >= range.min && value <= range.max && (!wholeNumbers || value == std::floor(value));
    if (!fits) {
        emit document.refused(
            QObject::tr("%1 must be %2 from %3 to %4, not %5.")
                .arg(caption,
                     wholeNumbers ? QObject::tr("a whole number") : QObject::tr("a number"),
                     numberText(range.min, 6), numberText(range.max, 6), numberText(value, 6)));
    }
    return fits;
}

} // namespace

OptionsBar::OptionsBar(Editor& editor)
    : editor_(editor)
    , work_(editor.workspace())
{
    setObjectName("options");
    setIconSize({16, 16});
    addPlacingOptions();
    addShapeOptions();
    auto* gap = new QWidget;
    gap->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    addWidget(gap);
    addEdges();
    addSpacing();

    const auto update = [this] {
        for (const auto& each : updates_)
            each();
    };
    connect(&editor, &Editor::toolChanged, this, update);
    connect(&editor, &Editor::optionsChanged, this, update);
    connect(&work_.document, &Document::inForceChanged, this, update);
    update();
}

void OptionsBar::addButtons(ToolKind kind, const QList<QAction*>& actions, const QString& caption)
{
    QAction* first = this->actions().constFirst();
    const auto insert = [&](QWidget* widget) {
        updates_.emplace_back([this, kind, place = insertWidget(first, widget)] {
            place->setVisible(editor_.toolKind() == kind);
        })();
    };
    if (!caption.isEmpty()) {
        QLabel* label = plainLabel(caption, "quiet");
        label->setContentsMargins(4, 0, 4, 0);
        insert(label);
    }
    // Buttons of their own, since hiding an action would switch off its key.
    for (QAction* action : actions)
        insert(buttonFor(*action));
}

void OptionsBar::addField(const QString& caption, const QString& help, QWidget* field,
                          const Tools& shown)
{
    auto* pair = new QWidget;
    pair->setObjectName("option " + caption);
    pair->setToolTip(help);
    pair->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    field->setAccessibleName(caption);
    auto* row = new QHBoxLayout(pair);
    row->setContentsMargins(4, 0, 8, 0);
    row->setSpacing(6);
    row->addWidget(plainLabel(caption, "quiet"));
    row->addWidget(field);
    updates_.emplace_back([this, shown, action = addWidget(pair)] {
        action->setVisible(shown(editor_.toolKind(), work_.options));
    });
}

void OptionsBar::addNumber(const QString& caption, const QString& help, const Range& range,
                           auto& value, const Tools& shown)
{
    using Number = std::remove_reference_t<decltype(value)>;
    constexpr bool isWhole = std::is_integral_v<Number>;
    NumberField* field = makeField(isWhole, work_.document);
    connect(field, &NumberField::entered, this, [=, this, &value](double entered) {
        if (accepts(range, entered, isWhole, caption, work_.document))
            value = static_cast<Number>(entered);
        editor_.takeOptions();
    });
    updates_.emplace_back([field, &value] { field->display(static_cast<double>(value)); });
    addField(caption, help, field, shown);
}

void OptionsBar::addList(const QString& caption, const QString& help, const QStringList& choices,
                         auto& value, const Tools& shown)
{
    auto* list = new WheelIgnoring<QComboBox>;
    list->addItems(choices);
    connect(list, &QComboBox::activated, this, [this, &value](int index) {
        value = static_cast<std::remove_reference_t<decltype(value)>>(index);
        editor_.takeOptions();
        work_.viewport.setFocus();
    });
    updates_.emplace_back([list, &value] { list->setCurrentIndex(static_cast<int>(value)); });
    addField(caption, help, list, shown);
}

void OptionsBar::addPlacingOptions()
{
    using enum ToolKind;
    ToolOptions& options = work_.options;
    addList(tr("Stamp"), tr("The walls to stamp"),
            {tr("Border"), tr("Plus"), tr("Inverted T"), tr("I"), tr("L"), tr("H"), tr("Funnel"),
             tr("Ring"), tr("Pillars"), tr("Maze")},
            options.stamp.stamp, among({Stamp}));
    addList(tr("Marker"), tr("The kind of marker to place"),
            {tr("Goal"), tr("Attractor"), tr("Obstacle"), tr("Predator"), tr("Food")},
            options.marker, among({Marker}));
    addList(tr("Zone"),
            tr("A source adds agents, an exit removes them, and a counter counts those inside. A "
               "start region is where a group begins."),
            {tr("Source"), tr("Exit"), tr("Counter"), tr("Start region")}, options.areaUse,
            among({Zone}));
    addList(tr("Shape"), tr("The shape to draw it in"),
            {tr("Rectangle"), tr("Ellipse"), tr("Polygon")}, options.areaShape, among({Zone}));
    addGroups([](ToolKind kind, const ToolOptions& now) {
        return kind == Release
            || (kind == Zone
                && (now.areaUse == AreaUse::Source || now.areaUse == AreaUse::StartRegion));
    });
    addNumber(tr("Agents"), tr("How many agents each dab of the brush adds"), {1, 1e6},
              options.agentsPerDab, among({Release}));
}

void OptionsBar::addShapeOptions()
{
    ToolOptions& options = work_.options;
    addNumber(tr("Thickness"), tr("Of the walls to draw. Even with none, no agent crosses them."),
              limits::length, options.thickness, [](ToolKind kind, const ToolOptions& now) {
                  return kind == ToolKind::Line || kind == ToolKind::Doorway
                      || kind == ToolKind::Freehand
                      || (kind == ToolKind::Stamp && now.stamp.stamp != Stamp::Pillars);
              });
    addNumber(tr("Opening"), tr("The clear width of the door"), limits::length, options.opening,
              among({ToolKind::Doorway}));
    addNumber(tr("Brush"), tr("The width of the brush"), limits::worldSide, options.brush,
              among({ToolKind::Eraser, ToolKind::Release}));
    const auto stampsFrom = [](Stamp first) {
        return [first](ToolKind kind, const ToolOptions& now) {
            return kind == ToolKind::Stamp && now.stamp.stamp >= first;
        };
    };
    addNumber(tr("Cells"), tr("How many there are along the longer side"), {1, 200},
              options.stamp.cells, stampsFrom(Stamp::Pillars));
    addNumber(tr("Seed"), tr("The same seed gives the same maze"), limits::wholeNumber,
              options.stamp.seed, stampsFrom(Stamp::Maze));
}

void OptionsBar::addGroups(const Tools& shown)
{
    auto* list = new WheelIgnoring<QComboBox>;
    list->setFixedWidth(120);
    connect(list, &QComboBox::activated, this, [this, list] {
        work_.options.group = list->currentData().toInt();
        work_.viewport.setFocus();
    });
    updates_.emplace_back([this, list] {
        const std::vector<Group>& groups = work_.document.inForce().groups;
        while (list->count() > std::ssize(groups))
            list->removeItem(0);
        while (list->count() < std::ssize(groups))
            list->addItem(QString());
        for (int index = 0; index < list->count(); ++index) {
            list->setItemText(index, QString::fromStdString(groups[index].name));
            list->setItemData(index, groups[index].id);
        }
        list->setCurrentIndex(list->findData(work_.group().id));
    });
    addField(tr("Group"), tr("The group that the agents belong to"), list, shown);
}

// Whoever draws a room in a world that wraps needs this next.
void OptionsBar::addEdges()
{
    auto* list = new WheelIgnoring<QComboBox>;
    for (const std::string_view name : edgesNames)
        list->addItem(QString::fromUtf8(name));
    connect(list, &QComboBox::textActivated, this, [this](const QString& choice) {
        work_.document.set("world.edges", {choice.toStdString()}, tr("Set Edges"));
        work_.viewport.setFocus();
    });
    updates_.emplace_back(
        [this, list] { list->setCurrentIndex(int(work_.document.inForce().world.edges)); });
    addField(tr("Edges"),
             tr("An agent at the edge of the world comes back on the far side, bounces, dies, or "
                "flies on"),
             list,
             [](ToolKind kind, const ToolOptions& /*now*/) { return kind != ToolKind::Interact; });
}

void OptionsBar::addSpacing()
{
    NumberField* field = makeField(false, work_.document);
    field->setPlaceholderText(tr("auto"));
    const auto set = [this](std::optional<double> spacing) {
        if (!spacing || accepts(limits::worldSide, *spacing, false, tr("Grid"), work_.document))
            work_.snaps.gridSpacing = spacing;
        editor_.takeOptions();
    };
    connect(field, &NumberField::entered, this, set);
    connect(field, &NumberField::emptied, this, [set] { set(std::nullopt); });
    updates_.emplace_back([this, field] { field->display(work_.snaps.gridSpacing); });
    addField(tr("Grid"), tr("The spacing of the grid. Leave it empty to suit the zoom."), field,
             [this](ToolKind kind, const ToolOptions& /*now*/) {
                 return work_.snaps.toGrid && kind != ToolKind::Interact;
             });
}

} // namespace volery
