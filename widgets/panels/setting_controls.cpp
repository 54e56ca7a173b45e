#include "widgets/panels/setting_controls.h"

#include "widgets/controls/number_field.h"
#include "widgets/controls/scrolling.h"
#include "widgets/controls/slider_scale.h"
#include "widgets/controls/text.h"

#include <QCheckBox>
#include <QComboBox>
#include <QHBoxLayout>
#include <QKeyEvent>
#include <QSlider>

namespace volery {

namespace {

class NumberControl : public Control {
public:
    NumberControl(const Setting& setting, const QString& letter)
        : scale_(setting.schema)
        , field_(new NumberField(setting.schema.type == ParameterType::Integer))
        , suggested_(setting.schema.initial)
    {
        field_->setAccessibleName(QString(setting.caption + " " + letter).trimmed());
        connect(field_, &NumberField::entered, this, &NumberControl::request);
        connect(field_, &NumberField::misread, this, &Control::misread);
        if (setting.schema.optional) {
            whenUnset_ = setting.whenUnset.isEmpty() ? tr("unset") : setting.whenUnset;
            connect(field_, &NumberField::emptied, this, [this] { emit requested({}); });
        }
        if (setting.schema.slider.max > setting.schema.slider.min) {
            addSlider(setting);
            field_->setFixedWidth(
                fontMetrics().horizontalAdvance(setting.items.empty() ? "0.00000" : "0000.0000")
                + 8);
        }
        if (!slider_ || !setting.items.empty())
            field_->fillWithDigits();
        if (!letter.isEmpty())
            field_->setLetter(letter);
        layout()->addWidget(field_);
    }

    void display(const Value& value, ValueState valueState) override
    {
        const auto* number = std::get_if<double>(&value.data);
        value_ = number ? std::optional(*number) : std::nullopt;
        field_->display(value_);
        field_->setPlaceholderText(valueState == ValueState::Mixed ? tr("mixed") : whenUnset_);
        setRole(*field_, valueState == ValueState::Driven ? "driven" : "");
        placeSlider();
    }

    void confine(const Range& reach) override { reach_ = reach; }

protected:
    // The slider's own signals will not do: it jumps to a click before it says that it is pressed,
    // and says nothing of keys.
    bool eventFilter(QObject* /*slider*/, QEvent* event) override
    {
        const bool isDragged = slider_->isSliderDown() && isHeld_;
        if (isDragged && event->type() == QEvent::ShortcutOverride)
            event->accept(); // Shortcuts are held off during a drag.
        if (isDragged && event->type() == QEvent::KeyPress
            && static_cast<QKeyEvent*>(event)->key() == Qt::Key_Escape) {
            if (std::exchange(isInGesture_, false))
                emit gestureCancelled();
            isHeld_ = false;
            return true;
        }
        if (event->type() == QEvent::MouseMove && slider_->isSliderDown() && !isHeld_)
            return true; // The rest of a drag that was cancelled.

        switch (event->type()) {
        case QEvent::MouseButtonPress:
        case QEvent::MouseButtonDblClick:
        case QEvent::KeyPress:
            isHeld_ = true;
            break;
        case QEvent::KeyRelease:
            if (!static_cast<QKeyEvent*>(event)->isAutoRepeat() && !slider_->isSliderDown())
                letGo();
            break;
        case QEvent::MouseButtonRelease:
            if (static_cast<QMouseEvent*>(event)->buttons() == Qt::NoButton)
                letGo();
            break;
        case QEvent::FocusOut:
        case QEvent::Hide:
            letGo();
            break;
        default:
            break;
        }
        return false;
    }

private:
    void addSlider(const Setting& setting)
    {
        slider_ = new WheelIgnoring<QSlider>;
        slider_->setOrientation(Qt::Horizontal);
        slider_->setAccessibleName(setting.caption);
        slider_->setRange(0, SliderScale::positions);
        slider_->setSingleStep(SliderScale::positions / 100);
        slider_->setPageStep(SliderScale::positions / 10);
        slider_->setMinimumWidth(60);
        if (const QColor colour(setting.schema.colour.c_str()); colour.isValid())
            slider_->setStyleSheet("QSlider::sub-page { background: " + colour.name() + "; }");
        slider_->installEventFilter(this);
        connect(slider_, &QSlider::valueChanged, this, &NumberControl::slide);
        connect(slider_, &QSlider::sliderReleased, this, &NumberControl::placeSlider,
                Qt::QueuedConnection);
        layout()->addWidget(slider_);
    }

    void request(double number) { emit requested({number}); }

    void slide(int position)
    {
        const double number = std::min(std::max(scale_.valueAt(position), reach_.min), reach_.max);
        if (number != scale_.valueAt(position)) {
            const QSignalBlocker quiet(slider_);
            slider_->setValue(scale_.positionOf(number));
        }
        if (number == value_)
            return;
        if (isHeld_ && !std::exchange(isInGesture_, true))
            emit gestureBegan();
        request(number);
    }

    void letGo()
    {
        isHeld_ = false;
        if (std::exchange(isInGesture_, false))
            emit gestureEnded();
    }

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
    QString whenUnset_;
    std::optional<double> value_;
    Range reach_{-HUGE_VAL, HUGE_VAL};
    bool isHeld_ = false;
    bool isInGesture_ = false;
};

class ChoiceControl : public Control {
public:
    explicit ChoiceControl(const Setting& setting)
    {
        list_->setAccessibleName(setting.caption);
        // A long name must not widen the panel.
        list_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        list_->setMinimumContentsLength(6);
        list_->setPlaceholderText(tr("mixed"));
        if (!setting.whenUnset.isEmpty())
            add(setting.whenUnset, {});
        for (const std::string& choice : setting.schema.choices)
            add(QString::fromStdString(choice), {choice});
        connect(list_, &QComboBox::activated, this, [this](int index) {
            if (index >= 0)
                emit requested(values_[index]);
        });
        layout()->addWidget(list_);
    }

    void display(const Value& value, ValueState valueState) override
    {
        const auto found = std::ranges::find(values_, value);
        const bool isListed = valueState != ValueState::Mixed && found != values_.end();
        list_->setCurrentIndex(isListed ? static_cast<int>(found - values_.begin()) : -1);
    }

private:
    void add(const QString& text, Value value)
    {
        list_->addItem(text);
        values_.push_back(std::move(value));
    }

    QComboBox* list_ = new WheelIgnoring<QComboBox>;
    std::vector<Value> values_;
};

class FlagControl : public Control {
public:
    explicit FlagControl(const Setting& setting)
    {
        box_->setAccessibleName(setting.caption);
        connect(box_, &QCheckBox::clicked, this, [this](bool on) { emit requested({on}); });
        layout()->addWidget(box_);
    }

    void display(const Value& value, ValueState valueState) override
    {
        box_->setCheckState(valueState == ValueState::Mixed ? Qt::PartiallyChecked
                            : value == Value{true}          ? Qt::Checked
                                                            : Qt::Unchecked);
        box_->setTristate(valueState == ValueState::Mixed);
        box_->setText(valueState == ValueState::Mixed ? tr("mixed") : QString());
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

Control* Control::make(const Setting& setting, const QString& letter)
{
    switch (setting.entry) {
    case Setting::Entry::Text:
        return makeTextControl(setting);
    case Setting::Entry::Paragraph:
        return makeParagraphControl(setting);
    case Setting::Entry::Colour:
        return makeColourControl(setting);
    case Setting::Entry::AsDeclared:
        break;
    }
    switch (setting.schema.type) {
    case ParameterType::Choice:
        return new ChoiceControl(setting);
    case ParameterType::Flag:
        return new FlagControl(setting);
    case ParameterType::Picture:
        return makePictureControl(setting);
    default:
        return new NumberControl(setting, letter);
    }
}

} // namespace volery
