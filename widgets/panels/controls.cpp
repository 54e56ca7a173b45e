#include "widgets/panels/controls.h"

#include "widgets/look/text.h"
#include "widgets/panels/number_field.h"
#include "widgets/panels/picture_control.h"
#include "widgets/panels/slider_scale.h"
#include "widgets/panels/unscrolled.h"

#include <QCheckBox>
#include <QComboBox>
#include <QHBoxLayout>
#include <QSlider>

namespace volery {

namespace {

class NumberControl : public Control {
public:
    explicit NumberControl(const Setting& setting)
        : scale_(setting.schema)
        , field_(new NumberField(setting.schema.type == ParameterType::Integer))
        , suggested_(setting.schema.initial)
    {
        field_->setAccessibleName(setting.caption);
        connect(field_, &NumberField::entered, this, &NumberControl::request);
        connect(field_, &NumberField::misread, this, &Control::misread);
        if (setting.schema.optional) {
            field_->setPlaceholderText(tr("unset"));
            connect(field_, &NumberField::emptied, this, [this] { emit requested({}); });
        }
        if (setting.schema.slider.max > setting.schema.slider.min) {
            addSlider(setting);
            field_->setFixedWidth(fontMetrics().horizontalAdvance("0.00000") + 8);
        }
        layout()->addWidget(field_);
    }

    void display(const Value& value, bool driven) override
    {
        const auto* number = std::get_if<double>(&value.data);
        value_ = number ? std::optional(*number) : std::nullopt;
        field_->display(value_);
        setRole(*field_, driven ? "driven" : "");
        placeSlider();
    }

private:
    void addSlider(const Setting& setting)
    {
        slider_ = new Unscrolled<QSlider>;
        slider_->setOrientation(Qt::Horizontal);
        slider_->setAccessibleName(setting.caption);
        slider_->setRange(0, SliderScale::positions);
        slider_->setSingleStep(SliderScale::positions / 100);
        slider_->setPageStep(SliderScale::positions / 10);
        slider_->setMinimumWidth(60);
        if (const QColor colour(setting.schema.colour.c_str()); colour.isValid())
            slider_->setStyleSheet("QSlider::sub-page { background: " + colour.name() + "; }");
        connect(slider_, &QSlider::valueChanged, this, [this](int position) {
            if (scale_.valueAt(position) != value_)
                request(scale_.valueAt(position));
        });
        connect(slider_, &QSlider::sliderReleased, this, &NumberControl::placeSlider,
                Qt::QueuedConnection);
        layout()->addWidget(slider_);
    }

    void request(double number) { emit requested({number}); }

    void placeSlider()
    {
        if (!slider_)
            return;
        setRole(*slider_, value_ ? "" : "unset");
        if (slider_->isSliderDown() || scale_.valueAt(slider_->value()) == value_)
            return;
        const QSignalBlocker quiet(slider_);
        slider_->setValue(scale_.positionOf(value_.value_or(suggested_)));
    }

    SliderScale scale_;
    NumberField* field_;
    QSlider* slider_ = nullptr;
    double suggested_; ///< Where the slider waits while there is no value.
    std::optional<double> value_;
};

class ChoiceControl : public Control {
public:
    explicit ChoiceControl(const Setting& setting)
    {
        list_->setAccessibleName(setting.caption);
        for (const std::string& choice : setting.schema.choices)
            list_->addItem(QString::fromStdString(choice));
        connect(list_, &QComboBox::textActivated, this,
                [this](const QString& choice) { emit requested({choice.toStdString()}); });
        layout()->addWidget(list_);
    }

    void display(const Value& value, bool /*driven*/) override
    {
        if (const auto* choice = std::get_if<std::string>(&value.data))
            list_->setCurrentText(QString::fromStdString(*choice));
    }

private:
    QComboBox* list_ = new Unscrolled<QComboBox>;
};

class FlagControl : public Control {
public:
    explicit FlagControl(const Setting& setting)
    {
        box_->setAccessibleName(setting.caption);
        connect(box_, &QCheckBox::clicked, this, [this](bool on) { emit requested({on}); });
        layout()->addWidget(box_);
    }

    void display(const Value& value, bool /*driven*/) override
    {
        box_->setChecked(value == Value{true});
    }

private:
    QCheckBox* box_ = new QCheckBox;
};

} // namespace

Control::Control()
{
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(0, 0, 0, 0);
    row->setSpacing(7);
}

Control* Control::make(const Setting& setting)
{
    switch (setting.schema.type) {
    case ParameterType::Choice:
        return new ChoiceControl(setting);
    case ParameterType::Flag:
        return new FlagControl(setting);
    case ParameterType::Picture:
        return new PictureControl(setting);
    default:
        return new NumberControl(setting);
    }
}

} // namespace volery
