/* Angles, measured in turns. */
#ifndef SPEC_TURNS_H
#define SPEC_TURNS_H

/*@ logic real cos_turns(real t) = \cos(2 * \pi * t);
    logic real sin_turns(real t) = \sin(2 * \pi * t);

    predicate same_direction(real s, real t) = cos_turns(s) == cos_turns(t) && sin_turns(s) == sin_turns(t);
*/

#endif
