#include "widgets/panels/picture_control.h"

#include "widgets/look/text.h"

#include <QFileDialog>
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

void PictureControl::display(const Value& value, Standing /*standing*/)
{
    const auto* file = std::get_if<std::string>(&value.data);
    file_ = file ? QString::fromStdString(*file) : QString();
    showName();
}

void PictureControl::resizeEvent(QResizeEvent* /*event*/)
{
    showName();
}

void PictureControl::choose()
{
    // The run goes on meanwhile, and one of its events may do away with this control.
    auto* dialog = new QFileDialog(
        window(), tr("Choose a picture"), file_,
        tr("Pictures (*.png *.jpg *.jpeg *.gif *.bmp *.pbm *.pgm *.ppm);;All files (*)"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(QFileDialog::ExistingFile);
    connect(dialog, &QFileDialog::fileSelected, this,
            [this](const QString& file) { emit requested({file.toStdString()}); });
    dialog->open();
}

void PictureControl::showName()
{
    constexpr int padding = 16;
    const QString name = file_.isEmpty() ? tr("Choose…") : QFileInfo(file_).fileName();
    button_->setText(
        plainEntry(fontMetrics().elidedText(name, Qt::ElideMiddle, width() - padding)));
}

} // namespace volery
