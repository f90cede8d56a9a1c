// A page that only has a message may be where a link to a seat lands, or the host who has none.

import "./claim.js";
import "./host.js";
