#include "network.h"
#include "arithmetic.h"

/*@ requires layer: valid_layer(layer) && 0 <= o < layer.outputs;
    requires units: \valid_read(units + (0 .. first_output(layer) - 1));
    terminates \true;
    assigns \nothing;
    ensures value: \result == unit(layer, units, o); */
static double unit_value(ref_layer layer, const double *units, int o)
{
    double sum = 0;
    /*@ loop invariant range: 0 <= i <= layer.inputs;
        loop invariant sum: sum == weighted(layer, units, o, i);
        loop assigns i, sum;
        loop variant layer.inputs - i; */
    for (int i = 0; i < layer.inputs; i++) {
        //@ assert row: 0 <= i * layer.outputs <= layer.inputs * layer.outputs - layer.outputs;
        sum += layer.weights[i * layer.outputs + o] * units[layer.first + i];
    }
    sum += layer.biases[o];
    return layer.rectifies && sum < 0 ? 0 : sum;
}

/* Sets one unit. No sum over the units before it changes: by induction on its length. */
/*@ requires place: 0 <= place && \valid(units + place);
    terminates \true;
    assigns units[place];
    ensures stored: units[place] == value;
    ensures frame: \forall ref_layer layer, integer o, n; 0 <= layer.first && 0 <= n <= place - layer.first ==>
      weighted(layer, units, o, n) == \old(weighted(layer, units, o, n)); */
static void store(double *units, int place, double value)
{
    units[place] = value;
    /*@ ghost
      /@ loop invariant range: 0 <= k <= place;
         loop invariant frame: \forall ref_layer layer, integer o, n; 0 <= n <= k && n <= place - layer.first ==>
           weighted(layer, units, o, n) == weighted{Pre}(layer, units, o, n);
         loop assigns k;
         loop variant place - k; @/
      for (int k = 0; k < place; k++) {
          /@ assert next: \forall ref_layer layer, integer o; k < place - layer.first ==>
               weighted(layer, units, o, k + 1) == weighted{Pre}(layer, units, o, k + 1); @/
      }
    */
}

/*@ requires layer: valid_layer(layer) && \valid(units + (0 .. layer_end(layer) - 1));
    terminates \true;
    assigns units[first_output(layer) .. layer_end(layer) - 1];
    ensures values: evaluated(layer, units);
    ensures frame: \forall ref_layer other; 0 <= other.first && 0 <= other.inputs &&
      layer_end(other) <= first_output(layer) && \old(evaluated(other, units)) ==> evaluated(other, units); */
static void fill_layer(ref_layer layer, double *units)
{
    /*@ loop invariant range: 0 <= o <= layer.outputs;
        loop invariant values: \forall integer j; first_output(layer) <= j < first_output(layer) + o ==>
          units[j] == unit{Pre}(layer, units, j - first_output(layer));
        loop invariant frame: \forall ref_layer other, integer j; 0 <= other.first && 0 <= other.inputs &&
          first_output(other) <= first_output(layer) ==>
          weighted(other, units, j, other.inputs) == weighted{Pre}(other, units, j, other.inputs);
        loop assigns o, units[first_output(layer) .. layer_end(layer) - 1];
        loop variant layer.outputs - o; */
    for (int o = 0; o < layer.outputs; o++) {
        double value = unit_value(layer, units, o);
        //@ assert same: value == unit{Pre}(layer, units, o);
        store(units, layer.first + layer.inputs + o, value);
        /*@ assert stored: \forall integer j; j == first_output(layer) + o ==>
              units[j] == unit{Pre}(layer, units, j - first_output(layer)); */
    }
}

void ref_network(const ref_layer *layers, int count, double *units)
{
    /*@ loop invariant range: 0 <= l <= count;
        loop invariant values: \forall integer k; 0 <= k < l ==> evaluated(layers[k], units);
        loop assigns l, units[first_output(layers[0]) .. layer_end(layers[count - 1]) - 1];
        loop variant count - l; */
    for (int l = 0; l < count; l++)
        fill_layer(layers[l], units);
}

double ref_scaled_input(double code, double mean, double scale)
{
    return divide(code - mean, scale);
}

double ref_clipped_output(double output, double mean, double scale, double limit)
{
    double code = mean + scale * output;
    return code < -limit ? -limit : code > limit ? limit : code;
}
