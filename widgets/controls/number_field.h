#pragma once

#include "widgets/controls/typed_field.h"

namespace volery {

/// Shows a number and takes a new one, with a point or a comma.
class NumberField : public TypedField {
    Q_OBJECT

public:
    explicit NumberField(bool wholeNumbers);

    /// Does not disturb what is being typed. Without a value, the field is empty.
    void display(std::optional<double> value);

    /// What was last displayed, or else 0.
    double value() const { return value_.value_or(0); }

    /// Lets a number at rest have as many digits as there is room for, instead of four.
    void fillWithDigits();

    /// Puts a quiet letter, such as that of an axis, before the number.
    void setLetter(const QString& letter);

signals:
    void entered(double value);
    void emptied();
    void misread(const QString& reason);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    QString valueText() const override;
    void enter(const QString& typed) override;

    bool wholeNumbers_;
    int mostDigits_;
    QString letter_;
    std::optional<double> value_;
};

/// The number that was typed for `what`, or else why it is none.
std::variant<double, QString> readNumber(const QString& typed, const QString& what, bool whole);

} // namespace volery
