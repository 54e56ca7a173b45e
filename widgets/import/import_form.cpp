#include "widgets/import/import_form.h"

#include "widgets/controls/number_field.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QLabel>
#include <QSlider>

namespace volery {

ImportForm::ImportForm(const Scenario& present, bool isPicture)
    : worldSize_(flat(present.world.size))
    , threshold_(new QSlider(Qt::Horizontal))
    , areas_(new QComboBox)
    , sizing_(new QComboBox)
    , factorField_(new NumberField(false))
    , presentWalls_(new QComboBox)
    , edges_(new QCheckBox(tr("Make the world's edges reflect")))
{
    auto* form = new QFormLayout(this);
    form->setContentsMargins({});

    threshold_->setObjectName("threshold");
    threshold_->setRange(1, 99);
    threshold_->setValue(50);
    threshold_->setToolTip(tr("How dark a pixel must be to count as wall"));
    connect(threshold_, &QSlider::valueChanged, this, &ImportForm::thresholdChanged);
    form->addRow(tr("&Threshold"), threshold_);
    form->setRowVisible(threshold_, isPicture);

    areas_->setObjectName("areas");
    areas_->addItems({tr("Solid walls"), tr("Walkable floor")});
    areas_->setToolTip(
        tr("Whether agents stay out of filled shapes, or within them as in JuPedSim"));
    connect(areas_, &QComboBox::currentIndexChanged, this, &ImportForm::optionsChanged);
    form->addRow(isPicture ? tr("Dark &areas") : tr("&Areas"), areas_);

    addSizing(*form);

    presentWalls_->setObjectName("present");
    presentWalls_->addItems({tr("Replace them"), tr("Keep them")});
    presentWalls_->setToolTip(tr("What becomes of the walls that the scenario has now"));
    form->addRow(tr("Present &walls"), presentWalls_);
    form->setRowVisible(presentWalls_, !present.walls.empty());

    edges_->setObjectName("edges");
    edges_->setChecked(true);
    edges_->setToolTip(tr("Otherwise agents can leave the layout where it meets an edge"));
    form->addRow(edges_);
    form->setRowVisible(edges_, present.world.edges != Edges::Reflect);
}

void ImportForm::addSizing(QFormLayout& form)
{
    const auto add = [this](const QString& text, const QString& tip) {
        sizing_->addItem(text);
        sizing_->setItemData(sizing_->count() - 1, tip, Qt::ToolTipRole);
    };
    sizing_->setObjectName("sizing");
    sizing_->setToolTip(tr("How large the drawing and the world become"));
    add(tr("Fit into the world"), tr("As large as fits, in the middle"));
    add(tr("Keep units, resize world"), tr("The world becomes as large as the drawing"));
    add(tr("Scale, resize world"), tr("Multiply lengths by a factor, and size the world to fit"));
    add(tr("Keep units and place"), tr("Use the drawing's coordinates in the present world"));
    form.addRow(tr("&Size"), sizing_);

    factorField_->setObjectName("factor");
    factorField_->setAccessibleName(tr("Factor"));
    factorField_->setToolTip(tr("Units of the world for each unit of the drawing"));
    factorField_->display(1);
    form.addRow(tr("&Factor"), factorField_);
    form.setRowVisible(factorField_, false);

    connect(sizing_, &QComboBox::currentIndexChanged, this, [this, &form](int sizing) {
        form.setRowVisible(factorField_, sizing == ByFactor);
        emit optionsChanged();
    });
    connect(factorField_, &NumberField::misread, this, &ImportForm::misread);
    connect(factorField_, &NumberField::entered, this, [this](double value) {
        if (value > 0) {
            factorField_->display(value);
            emit optionsChanged();
        } else {
            emit misread(tr("The factor must be above 0."));
        }
    });
}

ImportOptions ImportForm::options() const
{
    const int sizing = sizing_->currentIndex();
    ImportOptions options{.scale = sizing == ByFactor ? factorField_->value() : 1,
                          .keepsOrigin = sizing == AsDrawn,
                          .isWalkable = areas_->currentIndex() == 1};
    if (sizing == FitWorld)
        options.fit = worldSize_;
    if (sizing == FitWorld || sizing == AsDrawn)
        options.world = worldSize_;
    return options;
}

double ImportForm::threshold() const
{
    return threshold_->value() / 100.0;
}

bool ImportForm::replacesWalls() const
{
    return presentWalls_->currentIndex() == 0;
}

bool ImportForm::closesEdges() const
{
    return edges_->isChecked();
}

} // namespace volery
