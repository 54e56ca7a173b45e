// The controls that are one button, which shows the value and leads to a menu or a dialog. The run
// goes on while a dialog is open, and one of its events may do away with the control.

#include "volery/scenario/palette.h"
#include "widgets/controls/file_dialog.h"
#include "widgets/controls/file_names.h"
#include "widgets/controls/icons.h"
#include "widgets/controls/text.h"
#include "widgets/panels/setting_controls.h"

#include <QColorDialog>
#include <QLayout>
#include <QMenu>
#include <QPushButton>

namespace volery {

namespace {

QPushButton* addButtonTo(Control& control, const Setting& setting)
{
    auto* button = new QPushButton;
    button->setAccessibleName(setting.caption);
    button->setProperty("role", "field");
    button->setFocusPolicy(Qt::TabFocus); // A click must not leave the space bar with it.
    control.layout()->addWidget(button);
    return button;
}

class ColourControl : public Control {
public:
    explicit ColourControl(const Setting& setting)
        : button_(addButtonTo(*this, setting))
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
        button_->setIconSize({14, 14});
        connect(button_, &QPushButton::clicked, menu,
                [this, menu] { menu->popup(button_->mapToGlobal(QPoint(0, button_->height()))); });
    }

    void display(const Value& value, ValueState valueState) override
    {
        const auto* own = std::get_if<std::string>(&value.data);
        const bool isSet = own && !own->empty();
        const bool isMixed = valueState == ValueState::Mixed;
        const QColor colour = isMixed ? QColor() : isSet ? QColor(own->c_str()) : usual_;
        if (std::exchange(shown_, colour) != colour)
            button_->setIcon(colour.isValid() ? swatch(colour) : QIcon());
        button_->setText(isMixed ? tr("mixed") : isSet ? colour.name() : tr("automatic"));
    }

private:
    void chooseOther()
    {
        auto* dialog = new QColorDialog(shown_, window());
        dialog->setAttribute(Qt::WA_DeleteOnClose);
        connect(dialog, &QColorDialog::colorSelected, this,
                [this](const QColor& colour) { emit requested({colour.name().toStdString()}); });
        dialog->open();
    }

    QPushButton* button_;
    QColor usual_;
    QColor shown_;
};

class PictureControl : public Control {
public:
    explicit PictureControl(const Setting& setting)
        : button_(addButtonTo(*this, setting))
    {
        button_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        connect(button_, &QPushButton::clicked, this, [this] {
            choosePicture(
                *window(), tr("Choose a picture"), file_, *this,
                [this](const std::filesystem::path& file) { emit requested({file.string()}); });
        });
    }

    void display(const Value& value, ValueState /*valueState*/) override
    {
        const auto* file = std::get_if<std::string>(&value.data);
        file_ = file ? *file : std::string();
        showName();
    }

private:
    void resizeEvent(QResizeEvent* /*event*/) override { showName(); }

    void showName()
    {
        constexpr int padding = 16;
        const QString name = file_.empty() ? tr("Choose…") : textOfPath(file_.filename());
        button_->setText(
            plainEntry(fontMetrics().elidedText(name, Qt::ElideMiddle, width() - padding)));
    }

    QPushButton* button_;
    std::filesystem::path file_;
};

} // namespace

Control* makeColourControl(const Setting& setting)
{
    return new ColourControl(setting);
}

Control* makePictureControl(const Setting& setting)
{
    return new PictureControl(setting);
}

} // namespace volery
