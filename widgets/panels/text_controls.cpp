#include "widgets/controls/scrolling.h"
#include "widgets/controls/typed_field.h"
#include "widgets/panels/setting_controls.h"

#include <QKeyEvent>
#include <QLayout>
#include <QPlainTextEdit>

namespace volery {

namespace {

class TextField : public TypedField {
public:
    explicit TextField(Control& control)
        : control_(control)
    {
    }

    void display(const QString& value)
    {
        value_ = value;
        showValue();
    }

private:
    QString valueText() const override { return value_; }
    void enter(const QString& typed) override { emit control_.requested({typed.toStdString()}); }

    Control& control_;
    QString value_;
};

class ParagraphField : public QPlainTextEdit {
public:
    explicit ParagraphField(Control& control)
        : control_(control)
    {
        constexpr int lines = 4;
        setTabChangesFocus(true);
        scrollUpAndDownOnly(*this);
        document()->setDocumentMargin(2);
        document()->setModified(false);
        setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        setFixedHeight(lines * fontMetrics().lineSpacing() + 12);
    }

    void display(const QString& value)
    {
        if (std::exchange(value_, value) != value && !document()->isModified())
            setPlainText(value);
    }

protected:
    bool event(QEvent* event) override
    {
        if (event->type() != QEvent::ShortcutOverride)
            return QPlainTextEdit::event(event);
        if (static_cast<QKeyEvent*>(event)->key() == Qt::Key_Escape)
            event->accept();
        else if (document()->isModified() || !asksForUndoKey(*event))
            return QPlainTextEdit::event(event);
        return true;
    }

    void keyPressEvent(QKeyEvent* event) override
    {
        const int key = event->key();
        const bool isEnter = key == Qt::Key_Return || key == Qt::Key_Enter;
        if (key == Qt::Key_Escape)
            document()->setModified(false);
        if (key == Qt::Key_Escape || (isEnter && !event->modifiers().testFlag(Qt::ShiftModifier)))
            clearFocus();
        else
            QPlainTextEdit::keyPressEvent(event);
    }

    void focusOutEvent(QFocusEvent* event) override
    {
        QPlainTextEdit::focusOutEvent(event);
        if (event->reason() == Qt::PopupFocusReason)
            return;
        if (document()->isModified())
            emit control_.requested({toPlainText().trimmed().toStdString()});
        setPlainText(value_);
    }

private:
    Control& control_;
    QString value_;
};

template <typename Field>
class TextControl : public Control {
public:
    explicit TextControl(const Setting& setting)
        : field_(new Field(*this))
    {
        field_->setAccessibleName(setting.caption);
        field_->setPlaceholderText(setting.whenUnset);
        layout()->addWidget(field_);
    }

    void display(const Value& value, ValueState /*valueState*/) override
    {
        const auto* text = std::get_if<std::string>(&value.data);
        field_->display(text ? QString::fromStdString(*text) : QString());
    }

private:
    Field* field_;
};

} // namespace

Control* makeTextControl(const Setting& setting)
{
    return new TextControl<TextField>(setting);
}

Control* makeParagraphControl(const Setting& setting)
{
    return new TextControl<ParagraphField>(setting);
}

} // namespace volery
