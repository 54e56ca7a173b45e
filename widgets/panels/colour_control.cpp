#include "widgets/panels/colour_control.h"

#include "volery/scenario/palette.h"
#include "widgets/controls/icons.h"

#include <QColorDialog>
#include <QLayout>
#include <QMenu>
#include <QPushButton>

namespace volery {

ColourControl::ColourControl(const Setting& setting)
    : button_(new QPushButton)
    , usual_(setting.schema.colour.c_str())
{
    const std::array<QString, groupPalette.size()> names{
        tr("Sky blue"), tr("Orange"),    tr("Green"), tr("Pink"),
        tr("Yellow"),   tr("Vermilion"), tr("Blue"),  tr("Grey")};
    auto* menu = new QMenu(this);
    for (std::size_t index = 0; index < names.size(); ++index) {
        const std::string colour(groupPalette[index]);
        menu->addAction(swatch(colour.c_str()), names[index], this,
                        [this, colour] { emit requested({colour}); });
    }
    menu->addSeparator();
    menu->addAction(tr("Other…"), this, &ColourControl::chooseOther);

    button_->setAccessibleName(setting.caption);
    button_->setProperty("role", "field");
    button_->setFocusPolicy(Qt::TabFocus);
    button_->setIconSize({14, 14});
    connect(button_, &QPushButton::clicked, menu,
            [this, menu] { menu->popup(button_->mapToGlobal(QPoint(0, button_->height()))); });
    layout()->addWidget(button_);
}

void ColourControl::display(const Value& value, ValueState valueState)
{
    const auto* own = std::get_if<std::string>(&value.data);
    const bool isSet = own && !own->empty();
    const bool isMixed = valueState == ValueState::Mixed;
    const QColor colour = isMixed ? QColor() : isSet ? QColor(own->c_str()) : usual_;
    if (std::exchange(shown_, colour) != colour)
        button_->setIcon(colour.isValid() ? swatch(colour) : QIcon());
    button_->setText(isMixed ? tr("mixed") : isSet ? colour.name() : tr("automatic"));
}

void ColourControl::chooseOther()
{
    // The run goes on meanwhile, and one of its events may do away with this control.
    auto* dialog = new QColorDialog(shown_, window());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &QColorDialog::colorSelected, this,
            [this](const QColor& colour) { emit requested({colour.name().toStdString()}); });
    dialog->open();
}

} // namespace volery
