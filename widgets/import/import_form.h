#pragma once

#include "volery/io/drawings/arrangement.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QFormLayout;
class QSlider;

namespace volery {

class NumberField;

/// The choices about an import, other than which parts.
class ImportForm : public QWidget {
    Q_OBJECT

public:
    ImportForm(const Scenario& present, bool isPicture);

    ImportOptions options() const;
    double threshold() const;
    bool replacesWalls() const;
    bool closesEdges() const;

signals:
    void optionsChanged();
    void thresholdChanged();
    void misread(const QString& reason);

private:
    enum Sizing { FitWorld, KeepUnits, ByFactor, AsDrawn };

    void addSizing(QFormLayout& form);

    Vec2 worldSize_;
    QSlider* threshold_;
    QComboBox* areas_;
    QComboBox* sizing_;
    NumberField* factorField_;
    QComboBox* presentWalls_;
    QCheckBox* edges_;
};

} // namespace volery
