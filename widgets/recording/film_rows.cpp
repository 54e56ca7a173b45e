#include "widgets/recording/film_rows.h"

#include "widgets/controls/dialog_parts.h"
#include "widgets/controls/ranged_field.h"
#include "widgets/controls/scrolling.h"
#include "widgets/controls/text.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QLabel>
#include <QPlainTextEdit>

namespace volery {

namespace {

constexpr Range sides{16, 8192};

} // namespace

FilmRows::FilmRows(RecordSettings settings, const QSize& viewportSize, bool isStill,
                   QFormLayout& form)
    : QObject(&form)
    , settings_(std::move(settings))
{
    if (!isStill)
        addPace(form);
    addSize(viewportSize, form);
    addLook(form);
}

template <typename Number>
RangedField* FilmRows::fieldFor(Number& member, const QString& name, const QString& tip,
                                const Range& allowed)
{
    using enum RangedField::Kind;
    auto* field = new RangedField(name, tip, std::is_integral_v<Number> ? Whole : Any, allowed);
    field->setValue(double(member));
    connect(field, &RangedField::misread, this, &FilmRows::misread);
    connect(field, &RangedField::changed, this, [this, field, &member] {
        member = Number(field->value());
        emit changed();
    });
    return field;
}

void FilmRows::addPace(QFormLayout& form)
{
    RangedField* steps = fieldFor(settings_.stepsPerFrame, tr("Steps per frame"),
                                  tr("More steps to a frame make a quicker film"), {1, 1e12});
    form.addRow(tr("A frame &every"), followedBy(steps, plainLabel(tr("steps"), "quiet")));
    RangedField* rate = fieldFor(settings_.video.fps, tr("Frame rate"),
                                 tr("How fast the film plays"), {0.1, 1000});
    form.addRow(tr("&Rate"), followedBy(rate, plainLabel(tr("frames/s"), "quiet")));

    QComboBox* format = choiceList(
        tr("Format"), tr("MP4 plays everywhere, a GIF is for short loops, and frames lose nothing"),
        {tr("MP4"), tr("WebM"), tr("GIF"), tr("PNG frames in a folder")});
    format->setCurrentIndex(int(settings_.format));
    connect(format, &QComboBox::currentIndexChanged, this, [this](int index) {
        settings_.format = VideoFormat(index);
        emit changed();
    });
    form.addRow(tr("&Format"), format);
}

void FilmRows::addSize(const QSize& viewportSize, QFormLayout& form)
{
    VideoSettings& video = settings_.video;
    QComboBox* presets = choiceList(tr("Size"), tr("A usual size. Any other can be typed below."));
    const auto add = [presets](const QString& name, const QSize& size) {
        presets->addItem(tr("%1  (%2 × %3)").arg(name).arg(size.width()).arg(size.height()), size);
    };
    add(tr("Small"), {640, 360});
    add(tr("HD"), {1280, 720});
    add(tr("Full HD"), {1920, 1080});
    add(tr("QHD"), {2560, 1440});
    add(tr("4K"), {3840, 2160});
    add(tr("Square"), {1080, 1080});
    // Few players take an odd size.
    add(tr("Viewport"), {viewportSize.width() / 2 * 2, viewportSize.height() / 2 * 2});
    presets->setPlaceholderText(tr("Other"));
    form.addRow(tr("&Size"), presets);

    RangedField* width = fieldFor(video.width, tr("Width"), tr("In pixels"), sides);
    RangedField* height = fieldFor(video.height, tr("Height"), tr("In pixels"), sides);
    form.addRow(QString(), sideBySide({width, plainLabel("×", "quiet"), height}));

    const auto showPreset = [presets, &video] {
        presets->setCurrentIndex(presets->findData(QSize(video.width, video.height)));
    };
    showPreset();
    connect(this, &FilmRows::changed, presets, showPreset);
    connect(presets, &QComboBox::activated, this, [=, this, &video] {
        const QSize size = presets->currentData().toSize();
        width->setValue(video.width = size.width());
        height->setValue(video.height = size.height());
        emit changed();
    });
}

void FilmRows::addLook(QFormLayout& form)
{
    VideoSettings& video = settings_.video;
    QComboBox* theme = choiceList(tr("Theme"), tr("Dark suits a talk, and light a paper"),
                                  {tr("As the window"), tr("Dark"), tr("Light")});
    theme->setCurrentIndex(settings_.hasWindowsTheme ? 0 : 1 + int(video.theme));
    connect(theme, &QComboBox::currentIndexChanged, this, [this, &video](int index) {
        settings_.hasWindowsTheme = index == 0;
        video.theme = VideoSettings::Theme(std::max(index - 1, 0));
        emit changed();
    });
    form.addRow(tr("T&heme"), theme);

    auto* caption = new QPlainTextEdit(QString::fromStdString(video.caption));
    caption->setAccessibleName(tr("Caption"));
    caption->setPlaceholderText(tr("None. Try {title}, step {step}"));
    caption->setToolTip(plainTip(
        tr("Shown above the picture, with the first line as its heading. {step}, {time}, "
           "{population} and any path, such as {title} or {noise}, stand for their values.")));
    caption->setTabChangesFocus(true);
    scrollUpAndDownOnly(*caption);
    caption->setFixedHeight(2 * caption->fontMetrics().lineSpacing() + 14);
    caption->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    connect(caption, &QPlainTextEdit::textChanged, this, [this, caption, &video] {
        video.caption = caption->toPlainText().toStdString();
        emit changed();
    });
    form.addRow(tr("&Caption"), caption);

    const auto addTick = [&](bool& member, const QString& text, const QString& tip) {
        QCheckBox* box = tickBox(text, tip);
        box->setChecked(member);
        connect(box, &QCheckBox::toggled, this, [this, &member](bool on) {
            member = on;
            emit changed();
        });
        form.addRow(QString(), box);
    };
    addTick(video.overlays, tr("&Legend and scale bar"), tr("Draw them over the picture"));
    addTick(video.plots, tr("&Plots"), tr("Draw the plots under the picture"));
}

} // namespace volery
