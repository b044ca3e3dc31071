#include "box.h"

int ref_box_size(ref_frequency highest, int axes)
{
    int size = 1;
    /*@ loop invariant range: 0 <= a <= axes;
        loop invariant size: size == box_size(highest, a);
        loop assigns a, size;
        loop variant axes - a; */
    for (int a = 0; a < axes; a++) {
        //@ assert next: box_size(highest, a + 1) == size * box_width(highest, a);
        size *= 2 * highest.along[a] + 1;
    }
    return size;
}

/*@ requires box: valid_box(highest, axes) && k >= 0 && a >= 0;
    terminates \true;
    assigns \nothing;
    ensures entry: \result == box_entry(highest, k, a, axes); */
static int component(ref_frequency highest, int axes, int k, int a)
{
    /*@ loop invariant range: 0 <= d <= axes && k >= 0;
        loop invariant rest: box_entry(highest, k, a, d) == box_entry(highest, \at(k, Pre), a, axes);
        loop assigns d, k;
        loop variant d; */
    for (int d = axes; d > 0; d--) {
        int width = 2 * highest.along[d - 1] + 1;
        if (a == d - 1)
            return k % width - highest.along[a];
        k /= width;
    }
    return 0;
}

void ref_list_box(ref_frequency highest, int axes, ref_frequency *modes)
{
    int size = ref_box_size(highest, axes);
    /*@ loop invariant range: 0 <= k <= size;
        loop invariant listed: \forall integer j, a; 0 <= j < k && 0 <= a < REF_MAX_AXES ==>
          modes[j].along[a] == box_entry(highest, j, a, axes);
        loop assigns k, modes[0 .. size - 1];
        loop variant size - k; */
    for (int k = 0; k < size; k++) {
        /*@ loop invariant range: 0 <= a <= REF_MAX_AXES;
            loop invariant entry: \forall integer b; 0 <= b < a ==>
              modes[k].along[b] == box_entry(highest, k, b, axes);
            loop assigns a, modes[k].along[0 .. REF_MAX_AXES - 1];
            loop variant REF_MAX_AXES - a; */
        for (int a = 0; a < REF_MAX_AXES; a++)
            modes[k].along[a] = component(highest, axes, k, a);
    }
}
