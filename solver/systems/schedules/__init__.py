"""Systems whose pairs follow from the draw: round robins and knockouts."""
