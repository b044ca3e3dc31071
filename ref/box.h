/* Listing the kept frequencies. */
#ifndef REF_BOX_H
#define REF_BOX_H

#include "kept_modes.h"

/*@ requires box: valid_box(highest, axes);
    terminates \true;
    assigns \nothing;
    ensures size: \result == box_size(highest, axes); */
int ref_box_size(ref_frequency highest, int axes);

/*@ requires box: valid_box(highest, axes);
    requires room: \valid(modes + (0 .. box_size(highest, axes) - 1));
    terminates \true;
    assigns modes[0 .. box_size(highest, axes) - 1];
    ensures listed: \forall integer k, a; 0 <= k < box_size(highest, axes) && 0 <= a < REF_MAX_AXES ==>
      modes[k].along[a] == box_entry(highest, k, a, axes); */
void ref_list_box(ref_frequency highest, int axes, ref_frequency *modes);

#endif
