# Read before each study's script. Data files are found through GNUPLOT_LIB.
set encoding utf8
set terminal svg size 860,330 font "sans-serif,13" background "white" noenhanced rounded
set border 3 linecolor "#555555"
set tics nomirror out scale 0.6
set grid linecolor "#dddddd" dashtype solid
set key reverse Left samplen 2

# Okabe and Ito's colours, which colour-blind readers can tell apart.
do for [line = 1:5] {
    set linetype line linewidth 2 pointtype 7 pointsize 0.45 \
        linecolor rgb word("#0072b2 #d55e00 #009e73 #cc79a7 #e69f00", line)
}
