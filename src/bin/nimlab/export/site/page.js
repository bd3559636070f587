// A page of the site. On paper a proof shows all its steps, and any other fold stays as it is.
import { keepFitted } from "../../../../view/render/fit.js";

keepFitted(".nimlab-step");
