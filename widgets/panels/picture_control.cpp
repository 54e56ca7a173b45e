#include "widgets/panels/picture_control.h"

#include "widgets/controls/file_dialog.h"
#include "widgets/controls/file_names.h"
#include "widgets/controls/text.h"

#include <QLayout>
#include <QPushButton>

namespace volery {

PictureControl::PictureControl(const Setting& setting)
    : button_(new QPushButton)
{
    button_->setAccessibleName(setting.caption);
    button_->setProperty("role", "field");
    // A click must not leave the space bar with the button.
    button_->setFocusPolicy(Qt::TabFocus);
    button_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    connect(button_, &QPushButton::clicked, this, &PictureControl::choose);
    layout()->addWidget(button_);
}

void PictureControl::display(const Value& value, ValueState /*valueState*/)
{
    const auto* file = std::get_if<std::string>(&value.data);
    file_ = file ? *file : std::string();
    showName();
}

void PictureControl::resizeEvent(QResizeEvent* /*event*/)
{
    showName();
}

void PictureControl::choose()
{
    // The run goes on meanwhile, and one of its events may do away with this control.
    auto* dialog = new FileDialog(
        *window(), tr("Choose a picture"), file_,
        tr("Pictures (*.png *.jpg *.jpeg *.gif *.bmp *.pbm *.pgm *.ppm);;All files (*)"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(QFileDialog::ExistingFile);
    connect(dialog, &FileDialog::chosen, this,
            [this](const std::filesystem::path& file) { emit requested({file.string()}); });
    dialog->open();
}

void PictureControl::showName()
{
    constexpr int padding = 16;
    const QString name = file_.empty() ? tr("Choose…") : textOfPath(file_.filename());
    button_->setText(
        plainEntry(fontMetrics().elidedText(name, Qt::ElideMiddle, width() - padding)));
}

} // namespace volery
