#pragma once

#include <QAbstractItemDelegate>

class QAbstractItemView;

namespace volery {

/// Draws the gallery's entries: headings as wide as the view, and cards in as many columns as fit.
/// An entry without a description is a heading.
class CardDelegate : public QAbstractItemDelegate {
public:
    static constexpr int descriptionRole = Qt::UserRole;
    static constexpr int thumbnailRole = Qt::UserRole + 1; ///< The name of its file.

    explicit CardDelegate(QAbstractItemView& view);

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override;

private:
    const QAbstractItemView& view_;
};

} // namespace volery
